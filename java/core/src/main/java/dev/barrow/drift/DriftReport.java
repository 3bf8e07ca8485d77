package dev.barrow.drift;

import dev.barrow.Curve;
import dev.barrow.Sample;
import dev.barrow.table.Table;
import java.util.List;

/**
 * The result of a {@link Comparison}. It is immutable, and keeps both tables reachable. The
 * distances between whole rows are computed when they are first asked for.
 */
public final class DriftReport {
  record Answer(
      Verdict verdict,
      List<Finding> findings,
      List<String> remarks,
      DriftTest test,
      List<ColumnChange> columns) {}

  private final Answer answer;
  private final Alignment alignment;
  private final List<UnmatchedRows> junk;
  private final WholeRows rows;
  private final ComparisonOptions options;

  DriftReport(
      Answer answer,
      Alignment alignment,
      List<UnmatchedRows> junk,
      WholeRows rows,
      ComparisonOptions options) {
    this.answer = answer;
    this.alignment = alignment;
    this.junk = junk;
    this.rows = rows;
    this.options = options;
  }

  /** Returns the answer in one word. */
  public Verdict verdict() {
    return answer.verdict();
  }

  /**
   * Returns whether the verdict is {@link Verdict#CHANGED}, or a table has too much junk: more than
   * one row, and more than {@link #maxUnmatched} of it.
   */
  public boolean isDrift() {
    return verdict() == Verdict.CHANGED || junk.stream().anyMatch(UnmatchedRows::areTooMany);
  }

  /** Returns whether a gate should pass: there is no drift, and there were enough rows to tell. */
  public boolean passes() {
    return !isDrift() && verdict() != Verdict.UNDECIDED;
  }

  /**
   * Returns the findings: a changed schema, the changes by size, the junk, and the small changes.
   */
  public List<Finding> findings() {
    return answer.findings();
  }

  /** Returns sentences on what is worth knowing but is no drift, such as a new column. */
  public List<String> remarks() {
    return answer.remarks();
  }

  /** Returns the largest finding's {@linkplain Finding#size size}, or 0. */
  public double size() {
    return findings().stream().mapToDouble(finding -> finding.size().orElse(0)).max().orElse(0);
  }

  /** Returns whether the rows that are not junk differ by more than chance, however little. */
  public boolean isSignificant() {
    return pValue() <= level();
  }

  /** Returns the p-value of {@link #test}. */
  public double pValue() {
    return test().pValue();
  }

  /** Returns the test of the rows that are not junk. */
  public DriftTest test() {
    return answer.test();
  }

  /** Returns each column that both tables have, in the reference's order. */
  public List<ColumnChange> columns() {
    return answer.columns();
  }

  /**
   * Returns the columns whose values, categories or missing share changed, in the findings' order.
   */
  public List<ColumnChange> movedColumns() {
    return findings().stream()
        .filter(finding -> finding.kind() != Finding.Kind.JUNK && finding.places().length == 1)
        .map(finding -> columns().get(finding.places()[0]))
        .distinct()
        .toList();
  }

  /** Returns the reference's junk rows. */
  public UnmatchedRows reference() {
    return junk.get(0);
  }

  /** Returns the current table's junk rows. */
  public UnmatchedRows current() {
    return junk.get(1);
  }

  /** Returns the larger of the two shares of junk. */
  public double eps() {
    return Math.max(reference().share(), current().share());
  }

  /**
   * Returns all the reference's rows, with the {@link #columns} as they were compared. If the
   * tables share no column, it is the reference as it was given.
   */
  public Table referenceTable() {
    return alignment.compared(0);
  }

  /** Like {@link #referenceTable}, for the current table. Its columns are in the same order. */
  public Table currentTable() {
    return alignment.compared(1);
  }

  /** Returns the reference's columns whose values were not compared, each with the reason. */
  public List<String> leftOutOfReference() {
    return alignment.leftOut(0);
  }

  /** Like {@link #leftOutOfReference}, for the current table. */
  public List<String> leftOutOfCurrent() {
    return alignment.leftOut(1);
  }

  /** Returns how far the whole rows moved. The first call solves up to five transport problems. */
  public Movement movement() {
    return rows.movement();
  }

  /**
   * Returns the cost against the trimming, of at most 2,000 whole rows a side.
   *
   * @throws IllegalStateException if there are no {@linkplain #hasWholeRows whole rows}
   */
  public Curve curve() {
    return rows.curve();
  }

  /** Returns whether both tables have rows that are not junk, and a column whose values compare. */
  public boolean hasWholeRows() {
    return rows.exist();
  }

  /**
   * Returns some of the reference's rows as points, in the units of {@link Movement}.
   *
   * @throws IllegalStateException if there are no {@linkplain #hasWholeRows whole rows}
   */
  public Sample referencePoints(int... chosen) {
    return rows.points(0, chosen);
  }

  /** Like {@link #referencePoints}, for the current table. */
  public Sample currentPoints(int... chosen) {
    return rows.points(1, chosen);
  }

  WholeRows wholeRows() {
    return rows;
  }

  /** Returns the p-value up to which a change is significant. */
  public double level() {
    return options.level();
  }

  /** Returns the size from which a significant change is drift. */
  public double tolerance() {
    return options.tolerance();
  }

  /**
   * Returns the share of junk that is still no drift. A {@linkplain Monitor#calibrated calibrated}
   * monitor may allow more than was set, and does not count its reference's junk.
   */
  public double maxUnmatched() {
    return current().mostShare();
  }

  @Override
  public String toString() {
    return "DriftReport[" + verdict() + ", " + findings() + "]";
  }
}
