package dev.barrow;

import dev.barrow.internal.Checks;

/**
 * Bounds on the probability that the smooth distance between n draws and their distribution passes
 * its mean by t (Goldfeld and Kato, Corollary 6). For unbounded distributions the mean is first
 * multiplied by 1 + η, and the caller supplies the constant C, which depends on η and which the
 * paper leaves open.
 */
public final class Concentration {
  private final int rows;
  private final int dimension;
  private final double sigma;

  private Concentration(int rows, int dimension, double sigma) {
    this.rows = Checks.count(rows, Integer.MAX_VALUE, "rows");
    this.dimension = Checks.count(dimension, Integer.MAX_VALUE, "the dimension");
    this.sigma = Checks.positive(sigma, "sigma");
  }

  /** Returns the bounds for so many draws in so many dimensions. */
  public static Concentration of(int rows, int dimension, double sigma) {
    return new Concentration(rows, dimension, sigma);
  }

  /** For a distribution whose support has this diameter. */
  public double bounded(double t, double diameter) {
    return Math.exp(
        -rows * Math.pow(Checks.positive(t, "t") / Checks.positive(diameter, "the diameter"), 2));
  }

  /**
   * For tails like exp(−|x|^α), with α up to 1.
   *
   * @param meanSquare E |X|²
   * @param normOfLargest the ψ_α norm of the largest |X| among the draws
   */
  public double subExponential(
      double t, double constant, double meanSquare, double alpha, double normOfLargest) {
    if (!(alpha > 0 && alpha <= 1)) {
      throw new IllegalArgumentException(
          "alpha must lie above 0 and at most at 1, but is " + alpha);
    }
    double scale = Checks.positive(normOfLargest, "the norm") + sigma * Math.sqrt(dimension);
    return Math.min(
        1,
        gaussianPart(t, constant, meanSquare)
            + 3 * Math.exp(-Math.pow(rows * t / (constant * scale), alpha)));
  }

  /**
   * For a distribution with a moment of order q ≥ 1.
   *
   * @param meanSquare E |X|²
   * @param momentOfLargest the mean of the largest |X|^q among the draws
   */
  public double polynomial(
      double t, double constant, double meanSquare, double q, double momentOfLargest) {
    if (!(q >= 1 && q < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException("q must be finite and at least 1, but is " + q);
    }
    double tail =
        Checks.positive(momentOfLargest, "the moment") / Math.pow(rows * t, q)
            + Math.pow(sigma * Math.sqrt(dimension) / (rows * t), q);
    return Math.min(1, gaussianPart(t, constant, meanSquare) + constant * tail);
  }

  private double gaussianPart(double t, double constant, double meanSquare) {
    double spread = Checks.positive(meanSquare, "the mean square") + sigma * sigma * dimension;
    return Math.exp(
        -rows * Checks.positive(t, "t") * t / (Checks.positive(constant, "the constant") * spread));
  }
}
