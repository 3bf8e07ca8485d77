package dev.barrow.drift;

import java.util.List;

/**
 * A {@link Comparison} of two tables that are too large for one machine. No machine holds more than
 * one part of a table and a random sample of its rows. The tests and junk of single columns, and
 * the duplicates, are computed from every row. The columns' kinds, the dependence between columns,
 * the vectors and the distances come from the sample.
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
   * Compares two tables. It reads each of them three times, and again for each round of the search
   * that finds junk. The result does not depend on how the rows are divided into parts.
   *
   * @return the finished comparison
   * @throws IllegalArgumentException as {@link Comparison#compare(dev.barrow.table.Table,
   *     dev.barrow.table.Table)} does, or if a column's vectors differ in length
   */
  public static DividedComparison of(
      Comparison comparison, DividedTable reference, DividedTable current) {
    return new DividedComparison(
        new DividedAnalysis(List.of(reference, current), comparison.options()));
  }

  /**
   * {@return the verdict and the findings} Its sentences, counts and shares are of the whole
   * tables. Its tables are the samples, and its row numbers are indices into those.
   */
  public DriftReport report() {
    return analysis.report();
  }

  /**
   * {@return a task that lists, for each row in a part of the reference, why it is junk} The
   * reasons are the sentences of the findings that include the row, so most rows have none.
   */
  public DividedTable.Task<List<List<String>>> referenceReasons() {
    return analysis.reasons(0);
  }

  /** {@return a task like {@link #referenceReasons}, for the current table} */
  public DividedTable.Task<List<List<String>>> currentReasons() {
    return analysis.reasons(1);
  }
}
