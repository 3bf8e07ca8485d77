package dev.barrow;

import dev.barrow.internal.bridge.Marginals;
import dev.barrow.internal.bridge.Numbers;

/**
 * The cost of moving a unit of mass from each row of one sample to each row of another, for {@link
 * RobustWasserstein#solve(CostMatrix)}. Entry (i, j) belongs to row i of the first sample and row j
 * of the second. Entries are costs, so they are already raised to the power p. A matrix is
 * immutable and holds up to 2 GiB.
 */
public final class CostMatrix {
  static {
    PublicExceptions.install();
  }

  private final Numbers costs;
  private final Marginals marginals;

  private CostMatrix(Numbers costs, Marginals marginals) {
    this.costs = costs;
    this.marginals = marginals;
  }

  private static CostMatrix of(Numbers costs) {
    return new CostMatrix(
        costs.requireNonNegative("cost"), Marginals.uniform(costs.rows(), costs.columns()));
  }

  /**
   * {@return a copy of a matrix, with equal masses for the rows of each sample}
   *
   * @throws IllegalArgumentException if the matrix is empty, its rows differ in length, or a cost
   *     is negative or not finite
   */
  public static CostMatrix of(double[][] costs) {
    return of(Numbers.copyOf(costs));
  }

  /**
   * {@return a copy of a row-major matrix, with equal masses for the rows of each sample}
   *
   * @param columns the number of rows in the second sample
   * @throws IllegalArgumentException if the array is empty or does not fill whole rows, or a cost
   *     is negative or not finite
   */
  public static CostMatrix of(double[] rowMajor, int columns) {
    return of(Numbers.copyOf(rowMajor, columns));
  }

  /** {@return a matrix like that of {@link #of(double[], int)}, stored in single precision} */
  public static CostMatrix of(float[] rowMajor, int columns) {
    return of(Numbers.copyOf(rowMajor, columns));
  }

  /**
   * {@return the same costs, with each sample's masses in proportion to its weights}
   *
   * @param first a weight for each row of the matrix
   * @param second a weight for each column of the matrix
   * @throws IllegalArgumentException if an array has the wrong length or only zeros, or a weight is
   *     negative or not finite
   */
  public CostMatrix withWeights(double[] first, double[] second) {
    return new CostMatrix(costs, marginals.replacedBy(first, second));
  }

  Marginals marginals() {
    return marginals;
  }

  Numbers costs() {
    return costs;
  }
}
