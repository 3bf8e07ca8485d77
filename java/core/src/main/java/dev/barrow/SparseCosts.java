package dev.barrow;

import dev.barrow.internal.bridge.Marginals;
import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.bridge.Points;

/**
 * The only pairs of rows that may exchange mass, with their costs. Costs are already raised to the
 * power p, finite and not negative. Of a pair that is listed twice, the cheaper entry counts.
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

  /** Copies the pairs {@code (firstRows[k], secondRows[k])} between samples of the given sizes. */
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

  /** Returns the same pairs with each side's masses in proportion to its weights. */
  public SparseCosts withWeights(double[] first, double[] second) {
    return new SparseCosts(firstRows, secondRows, costs, marginals.replacedBy(first, second));
  }
}
