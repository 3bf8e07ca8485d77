package dev.barrow;

import dev.barrow.internal.bridge.Marginals;
import dev.barrow.internal.bridge.Numbers;

/**
 * The cost of moving mass from each row of one sample to each row of another. Entries are costs,
 * already raised to the power p. They are finite and not negative, and take up to 2 GiB.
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

  /** Copies a matrix with a row for each row of the first sample. */
  public static CostMatrix of(double[][] costs) {
    return of(Numbers.copyOf(costs));
  }

  /** Copies a matrix whose rows lie one after another. */
  public static CostMatrix of(double[] rowMajor, int columns) {
    return of(Numbers.copyOf(rowMajor, columns));
  }

  /** Copies a matrix whose rows lie one after another, and keeps it in single precision. */
  public static CostMatrix of(float[] rowMajor, int columns) {
    return of(Numbers.copyOf(rowMajor, columns));
  }

  /** Returns the same costs with each side's masses in proportion to its weights. */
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
