package dev.barrow;

import dev.barrow.internal.bridge.Marginals;
import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.bridge.Points;

/**
 * The pairs of rows that may exchange mass, with their costs, for {@link
 * RobustWasserstein#solve(SparseCosts)}. No other pair may. Costs are already raised to the power
 * p. If a pair is listed twice, the lower cost counts.
 */
public final class SparseCosts {
  static {
    PublicExceptions.install();
  }

  final int[] firstRows;
  final int[] secondRows;
  final double[] costs;
  final Marginals marginals;

  private SparseCosts(int[] firstRows, int[] secondRows, double[] costs, Marginals marginals) {
    this.firstRows = firstRows;
    this.secondRows = secondRows;
    this.costs = costs;
    this.marginals = marginals;
  }

  /**
   * {@return a copy of a list of pairs, with equal masses for the rows of each sample} Pair k joins
   * row {@code firstRows[k]} of the first sample to row {@code secondRows[k]} of the second, at the
   * cost {@code costs[k]}. Rows count from 0.
   *
   * @param firstSize the number of rows in the first sample
   * @param secondSize the number of rows in the second sample
   * @throws IllegalArgumentException if a size is below 1, the arrays differ in length, a row is
   *     out of range, or a cost is negative or not finite
   */
  public static SparseCosts of(
      int firstSize, int secondSize, int[] firstRows, int[] secondRows, double[] costs) {
    if (firstRows.length != costs.length || secondRows.length != costs.length) {
      throw new IllegalArgumentException(
          String.format(
              "there are %d first rows, %d second rows and %d costs",
              firstRows.length, secondRows.length, costs.length));
    }
    if (costs.length > 0) {
      Numbers.copyOf(costs, 1).requireNonNegative("cost");
    }
    return new SparseCosts(
        checkedCopy(firstRows, firstSize, "first"),
        checkedCopy(secondRows, secondSize, "second"),
        costs.clone(),
        Marginals.uniform(firstSize, secondSize));
  }

  private static int[] checkedCopy(int[] rows, int size, String side) {
    Points.rowsIn(Math.max(size, 0), 1);
    int[] copy = rows.clone();
    for (int pair = 0; pair < copy.length; pair++) {
      if (copy[pair] < 0 || copy[pair] >= size) {
        throw new IllegalArgumentException(
            String.format(
                "the pair at index %d names row %d of the %s sample, which has %d rows",
                pair, copy[pair], side, size));
      }
    }
    return copy;
  }

  /**
   * {@return the same pairs, with each sample's masses in proportion to its weights}
   *
   * @throws IllegalArgumentException unless each array has a finite, non-negative weight for each
   *     row of its sample, and some of them are positive
   */
  public SparseCosts withWeights(double[] first, double[] second) {
    return new SparseCosts(firstRows, secondRows, costs, marginals.replacedBy(first, second));
  }
}
