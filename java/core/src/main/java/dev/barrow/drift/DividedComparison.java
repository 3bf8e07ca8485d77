package dev.barrow.drift;

import java.util.List;

/**
 * A {@link Comparison} of two tables of any size, of which no machine holds more than a part and a
 * sample. Each column's tests and junk, and the duplicates, come from counts of every row. The
 * columns' kinds, the links, the vectors and the distances come from a seeded sample.
 *
 * <pre>{@code
 * DriftReport report = DividedComparison.of(Comparison.standard(), reference, current).report();
 * }</pre>
 */
public final class DividedComparison {
  private final DividedAnalysis analysis;

  private DividedComparison(DividedAnalysis analysis) {
    this.analysis = analysis;
  }

  /**
   * Compares two tables. It reads each of them three times, and again for each round of junk that
   * it finds. The result does not depend on where the parts end.
   *
   * @return the result
   * @throws IllegalArgumentException as {@link Comparison#compare(dev.barrow.table.Table,
   *     dev.barrow.table.Table)} does, or if a column's vectors differ in length
   */
  public static DividedComparison of(
      Comparison comparison, DividedTable reference, DividedTable current) {
    return new DividedComparison(
        new DividedAnalysis(List.of(reference, current), comparison.options()));
  }

  /**
   * {@return the answer} Its sentences, counts and shares are of the whole tables. Its tables are
   * the samples, and its row numbers are places in those.
   */
  public DriftReport report() {
    return analysis.report();
  }

  /**
   * {@return a task that gives each row of a part of the reference its reasons} These are the
   * sentences of the findings that call it junk, so most rows have none.
   */
  public DividedTable.Task<List<List<String>>> referenceReasons() {
    return analysis.reasons(0);
  }

  /** {@return a task like {@link #referenceReasons}, for the current table} */
  public DividedTable.Task<List<List<String>>> currentReasons() {
    return analysis.reasons(1);
  }
}
