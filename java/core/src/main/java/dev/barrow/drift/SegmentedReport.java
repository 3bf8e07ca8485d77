package dev.barrow.drift;

import java.util.List;
import java.util.stream.Stream;

/**
 * The result of {@link Comparison#compareBy}: a report on the whole tables and one on each segment.
 * Their p-values are corrected for all of them together.
 */
public final class SegmentedReport {
  /** The rows that have one value in the column, in both tables. */
  public static final class Segment {
    private final String name;
    private final DriftReport report;
    private final int[][] rows;

    Segment(String name, DriftReport report, int[] referenceRows, int[] currentRows) {
      this.name = name;
      this.report = report;
      this.rows = new int[][] {referenceRows, currentRows};
    }

    /** Returns the value as text. It is empty for the rows that lack one. */
    public String name() {
      return name;
    }

    /** Returns the segment's report, whose rows count within the segment. */
    public DriftReport report() {
      return report;
    }

    /** Returns the row of the whole reference behind a row of the segment's report. */
    public int referenceRow(int row) {
      return rows[0][row];
    }

    /** Like {@link #referenceRow}, for the current table. */
    public int currentRow(int row) {
      return rows[1][row];
    }
  }

  private final String column;
  private final DriftReport whole;
  private final List<Segment> segments;

  SegmentedReport(String column, DriftReport whole, List<Segment> segments) {
    this.column = column;
    this.whole = whole;
    this.segments = segments;
  }

  /** Returns the name of the column that makes the segments. */
  public String column() {
    return column;
  }

  /** Returns the report on the whole tables, which also covers the segments' shares. */
  public DriftReport whole() {
    return whole;
  }

  /**
   * Returns the segments in the order in which they first appear, the reference's first. One that
   * only one table has is {@link Verdict#UNDECIDED}.
   */
  public List<Segment> segments() {
    return segments;
  }

  private Stream<DriftReport> reports() {
    return Stream.concat(Stream.of(whole), segments.stream().map(Segment::report));
  }

  /**
   * Returns the verdict over all: changed if any report is, else undecided if the whole is, and
   * else junk if any report is. A segment with too few rows leaves the others' verdict as it is.
   */
  public Verdict verdict() {
    if (reports().anyMatch(report -> report.verdict() == Verdict.CHANGED)) {
      return Verdict.CHANGED;
    }
    if (whole.verdict() == Verdict.UNDECIDED) {
      return Verdict.UNDECIDED;
    }
    return reports().anyMatch(report -> report.verdict() == Verdict.JUNK)
        ? Verdict.JUNK
        : Verdict.UNCHANGED;
  }

  /** Returns whether the whole or any segment has {@linkplain DriftReport#isDrift drift}. */
  public boolean isDrift() {
    return reports().anyMatch(DriftReport::isDrift);
  }

  /**
   * Returns whether a gate should pass: there is no drift, and the whole had enough rows to tell.
   */
  public boolean passes() {
    return !isDrift() && verdict() != Verdict.UNDECIDED;
  }

  /** Returns the least p-value of the whole and the segments. */
  public double pValue() {
    return reports().mapToDouble(DriftReport::pValue).min().orElseThrow();
  }

  /** Returns the largest size of any finding in the whole or a segment, or 0. */
  public double size() {
    return reports().mapToDouble(DriftReport::size).max().orElseThrow();
  }
}
