package dev.barrow.drift;

import java.util.List;
import java.util.stream.Stream;

/**
 * The result of {@link Comparison#compareBy}: a report on the whole tables, and one on each
 * segment. Their p-values are adjusted for all these comparisons together.
 */
public final class SegmentedReport {
  /** The rows of both tables that have the same value in the segmenting column. */
  public static final class Segment {
    private final String name;
    private final DriftReport report;
    private final int[][] rows;

    Segment(String name, DriftReport report, int[] referenceRows, int[] currentRows) {
      this.name = name;
      this.report = report;
      this.rows = new int[][] {referenceRows, currentRows};
    }

    /** {@return that value as text, which is empty for the rows in which it is missing} */
    public String name() {
      return name;
    }

    /** {@return the comparison of the segment, whose row numbers count within the segment} */
    public DriftReport report() {
      return report;
    }

    /** {@return the index in the whole reference of a reference row in the segment's report} */
    public int referenceRow(int row) {
      return rows[0][row];
    }

    /** {@return the index in the whole current table of a current row in the segment's report} */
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

  /** {@return the name of the column that defines the segments} */
  public String column() {
    return column;
  }

  /**
   * {@return the comparison of the whole tables, which also tests the segments' shares of the rows}
   */
  public DriftReport whole() {
    return whole;
  }

  /**
   * {@return the segments in the order of their first appearance, starting with the reference} A
   * segment that only one table has is {@link Verdict#UNDECIDED}.
   */
  public List<Segment> segments() {
    return segments;
  }

  private Stream<DriftReport> reports() {
    return Stream.concat(Stream.of(whole), segments.stream().map(Segment::report));
  }

  /**
   * {@return the overall verdict} The first of these that applies decides: {@code CHANGED} if any
   * report is, {@code UNDECIDED} if the whole is, {@code JUNK} if any report is, and otherwise
   * {@code UNCHANGED}. So a segment with too few rows has no effect.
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

  /** {@return whether the whole or any segment has {@linkplain DriftReport#isDrift drift}} */
  public boolean isDrift() {
    return reports().anyMatch(DriftReport::isDrift);
  }

  /**
   * {@return whether a check should pass: there is no drift, and the verdict is not {@link
   * Verdict#UNDECIDED}}
   */
  public boolean passes() {
    return !isDrift() && verdict() != Verdict.UNDECIDED;
  }

  /** {@return the smallest adjusted p-value of the whole and the segments} */
  public double pValue() {
    return reports().mapToDouble(DriftReport::pValue).min().orElseThrow();
  }

  /**
   * {@return the largest effect size of any finding in the whole or a segment, or 0 if none has
   * one}
   */
  public double size() {
    return reports().mapToDouble(DriftReport::size).max().orElseThrow();
  }
}
