package dev.barrow.drift;

import dev.barrow.Curve;
import dev.barrow.Sample;
import dev.barrow.table.Table;
import java.util.List;

/**
 * The result of a {@link Comparison}. Start with {@link #passes} and {@link #findings}.
 *
 * <p>A report is immutable, and keeps both tables in memory. The distances between whole rows are
 * computed when they are first asked for.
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

  /** {@return the overall conclusion} */
  public Verdict verdict() {
    return answer.verdict();
  }

  /**
   * {@return whether the verdict is {@link Verdict#CHANGED}, or a table has too much junk} Too much
   * is more than one row, and more than the share {@link #maxUnmatched}.
   */
  public boolean isDrift() {
    return verdict() == Verdict.CHANGED || junk.stream().anyMatch(UnmatchedRows::areTooMany);
  }

  /**
   * {@return whether a check should pass: there is no drift, and the verdict is not {@link
   * Verdict#UNDECIDED}}
   */
  public boolean passes() {
    return !isDrift() && verdict() != Verdict.UNDECIDED;
  }

  /**
   * {@return the differences that were found} Changes of the schema come first, then other changes
   * by descending size, then junk, and last the {@linkplain Finding#isSmall small} changes.
   */
  public List<Finding> findings() {
    return answer.findings();
  }

  /**
   * {@return sentences on what is worth knowing but does not count as drift, such as a new column}
   */
  public List<String> remarks() {
    return answer.remarks();
  }

  /**
   * {@return the largest {@linkplain Finding#size effect size} of any finding, or 0 if none has
   * one}
   */
  public double size() {
    return findings().stream().mapToDouble(finding -> finding.size().orElse(0)).max().orElse(0);
  }

  /**
   * {@return whether the {@link #pValue} is at most the {@link #level}, however small the change
   * is}
   */
  public boolean isSignificant() {
    return pValue() <= level();
  }

  /** {@return the p-value of the {@linkplain #test overall test}} */
  public double pValue() {
    return test().pValue();
  }

  /** {@return the overall test of whether the rows that are not junk come from one distribution} */
  public DriftTest test() {
    return answer.test();
  }

  /** {@return the statistics of each column that both tables have, in the reference's order} */
  public List<ColumnChange> columns() {
    return answer.columns();
  }

  /**
   * {@return the columns whose values, categories or share of missing values changed, in the order
   * of the findings}
   */
  public List<ColumnChange> movedColumns() {
    return findings().stream()
        .filter(finding -> finding.kind() != Finding.Kind.JUNK && finding.places().length == 1)
        .map(finding -> columns().get(finding.places()[0]))
        .distinct()
        .toList();
  }

  /** {@return the reference's junk rows} */
  public UnmatchedRows reference() {
    return junk.get(0);
  }

  /** {@return the current table's junk rows} */
  public UnmatchedRows current() {
    return junk.get(1);
  }

  /** {@return the larger of the two tables' shares of junk, from 0 to 1} */
  public double eps() {
    return Math.max(reference().share(), current().share());
  }

  /**
   * {@return all rows of the reference, with the {@link #columns} as they were compared} If the
   * tables share no column, it is the reference as it was given.
   */
  public Table referenceTable() {
    return alignment.compared(0);
  }

  /**
   * {@return all rows of the current table, with its columns in the order of {@link
   * #referenceTable}}
   */
  public Table currentTable() {
    return alignment.compared(1);
  }

  /** {@return the reference's columns whose values were not compared, each with the reason} */
  public List<String> leftOutOfReference() {
    return alignment.leftOut(0);
  }

  /** {@return the current table's columns whose values were not compared, each with the reason} */
  public List<String> leftOutOfCurrent() {
    return alignment.leftOut(1);
  }

  /**
   * {@return the Wasserstein distances between the tables, with all columns taken together} The
   * first call solves up to five transport problems.
   */
  public Movement movement() {
    return rows.movement();
  }

  /**
   * {@return the transport cost as a function of the trimmed share} It takes all columns together,
   * and at most 2,000 random rows per table.
   *
   * @throws IllegalStateException if {@link #hasWholeRows} is false
   */
  public Curve curve() {
    return rows.curve();
  }

  /**
   * {@return whether there is a distance between the tables' rows} That needs rows that are not
   * junk in both tables, and a column whose values are compared.
   */
  public boolean hasWholeRows() {
    return rows.exist();
  }

  /**
   * {@return rows of the reference as numeric points, in the units of {@link Movement}}
   *
   * @param chosen the indices of the rows, from 0
   * @throws IllegalStateException if {@link #hasWholeRows} is false
   */
  public Sample referencePoints(int... chosen) {
    return rows.points(0, chosen);
  }

  /** {@return rows of the current table as numeric points, like {@link #referencePoints}} */
  public Sample currentPoints(int... chosen) {
    return rows.points(1, chosen);
  }

  WholeRows wholeRows() {
    return rows;
  }

  /** {@return the significance level} */
  public double level() {
    return options.level();
  }

  /** {@return the effect size from which a significant change counts as drift} */
  public double tolerance() {
    return options.tolerance();
  }

  /**
   * {@return the largest share of junk that does not count as drift} A {@linkplain
   * Monitor#calibrated calibrated} monitor may allow more than was set, and ignores the junk in its
   * reference.
   */
  public double maxUnmatched() {
    return current().mostShare();
  }

  @Override
  public String toString() {
    return "DriftReport[" + verdict() + ", " + findings() + "]";
  }
}
