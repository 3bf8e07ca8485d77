package dev.barrow.drift;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Draws the verdict from the changes and the junk, and makes the report.
 *
 * @param all the aligned rows, which may be a sample of those that the sides count
 * @param areEqual whether the tables have the same rows
 */
record Conclusion(
    Alignment alignment,
    Split all,
    Examination examination,
    Changes changes,
    List<Side> sides,
    boolean areEqual) {
  /** The value of 1/n + 1/m from which a shift of one standard deviation would often be missed. */
  private static final double TOO_NOISY = 0.1;

  /** A current table of less than this share of the reference's length is worth a mention. */
  private static final double FAR_SHORTER = 0.1;

  /**
   * One table's rows.
   *
   * @param rest how many were tested, after the junk had gone
   * @param junkRows the junk among the aligned rows
   * @param mostJunk the share that is still no drift
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Side(
      long rows, long rest, int[] junkRows, long junkCount, double junkShare, double mostJunk) {}

  DriftReport report(List<Finding> junk, List<String> remarks, ComparisonOptions options) {
    List<Finding> findings =
        Stream.of(alignment.findings(), changes.unusualFindings(), junk)
            .flatMap(List::stream)
            .sorted(Finding.largestFirst())
            .toList();
    DriftTest test =
        new DriftTest(
            alignment.findings().isEmpty() ? changes.pValue() : 0,
            Math.clamp(sides.get(0).rest() + sides.get(1).rest(), 0, Integer.MAX_VALUE),
            changes.tests());
    WholeRows rows = new WholeRows(examination.profiles(), all, examination.split(), options);
    return new DriftReport(
        new DriftReport.Answer(
            verdict(findings), findings, remarks(remarks), test, changes.columns()),
        alignment,
        IntStream.range(0, 2).mapToObj(side -> unmatched(side, rows)).toList(),
        rows,
        options);
  }

  private UnmatchedRows unmatched(int side, WholeRows rows) {
    Side own = sides.get(side);
    return new UnmatchedRows(
        own.junkRows(),
        own.junkCount(),
        own.junkShare(),
        own.mostJunk(),
        chosen -> rows.neighbourDistances(side, chosen));
  }

  private boolean hasTooFewRows() {
    return !areEqual && examination.split().noise() > TOO_NOISY;
  }

  private Verdict verdict(List<Finding> findings) {
    if (findings.stream().anyMatch(Finding::isChange)) {
      return Verdict.CHANGED;
    }
    if (hasTooFewRows() || !alignment.hasComparable()) {
      return Verdict.UNDECIDED;
    }
    return sides.stream().anyMatch(side -> side.junkCount() > 0) ? Verdict.JUNK : Verdict.UNCHANGED;
  }

  private List<String> remarks(List<String> ofMethod) {
    List<String> remarks = new ArrayList<>();
    if (areEqual) {
      remarks.add("The current table has the same values as the reference, row for row.");
    }
    if (hasTooFewRows()) {
      remarks.add(
          ("The reference has %s and the current table %s, so even a large change could be missed."
               + " A verdict needs 20 rows in each table, or a few more than 10 in one and many in"
               + " the other.")
              .formatted(Words.rows(sides.get(0).rest()), Words.rows(sides.get(1).rest())));
    }
    if (!alignment.hasComparable()) {
      remarks.add("The tables share no column of numbers, categories or vectors.");
    }
    // A monitor's windows are expected to be short.
    if (sides.get(1).rows() < FAR_SHORTER * sides.get(0).rows()
        && !alignment.reference().isForManyTables()) {
      remarks.add(
          "The current table is far shorter: it has %s, and the reference has %s."
              .formatted(Words.rows(sides.get(1).rows()), Words.rows(sides.get(0).rows())));
    }
    remarks.addAll(ofMethod);
    remarks.addAll(alignment.remarks());
    return List.copyOf(remarks);
  }
}
