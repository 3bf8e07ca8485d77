package dev.barrow;

import dev.barrow.internal.Checks;

/**
 * Concentration inequalities for the {@linkplain SmoothWasserstein smooth distance} between a
 * sample of n rows and the distribution that it was drawn from (Goldfeld and Kato, Corollary 6).
 * Each method bounds the probability that the distance exceeds its mean by t, in the data's units.
 *
 * <p>For unbounded distributions the mean is first multiplied by 1 + η. The caller supplies the
 * constant C, which depends on η and which the paper does not specify.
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

  /**
   * {@return the inequalities for a sample of this shape}
   *
   * @param sigma the standard deviation of the Gaussian smoothing, in the data's units
   * @throws IllegalArgumentException unless all arguments are positive and finite
   */
  public static Concentration of(int rows, int dimension, double sigma) {
    return new Concentration(rows, dimension, sigma);
  }

  /**
   * {@return the bound on the probability for a distribution with bounded support}
   *
   * @param diameter the diameter of the support, in the data's units
   * @throws IllegalArgumentException unless both arguments are positive and finite
   */
  public double bounded(double t, double diameter) {
    return Math.exp(
        -rows * Math.pow(Checks.positive(t, "t") / Checks.positive(diameter, "the diameter"), 2));
  }

  /**
   * {@return the bound on the probability for a distribution with tails like exp(−|x|^α)}
   *
   * @param constant the paper's C
   * @param meanSquare E |X|²
   * @param alpha the exponent α, above 0 and at most 1
   * @param normOfLargest the Orlicz ψ_α norm of the largest |X| among the n rows
   * @throws IllegalArgumentException if α is above 1, or an argument is not positive and finite
   */
  public double subExponential(
      double t, double constant, double meanSquare, double alpha, double normOfLargest) {
    if (!(alpha > 0 && alpha <= 1)) {
      throw new IllegalArgumentException("alpha must be above 0 and at most 1, but is " + alpha);
    }
    double scale = Checks.positive(normOfLargest, "the norm") + sigma * Math.sqrt(dimension);
    return Math.min(
        1,
        gaussianPart(t, constant, meanSquare)
            + 3 * Math.exp(-Math.pow(rows * t / (constant * scale), alpha)));
  }

  /**
   * {@return the bound on the probability for a distribution with a finite moment of order q}
   *
   * @param constant the paper's C
   * @param meanSquare E |X|²
   * @param q the order of the moment, at least 1
   * @param momentOfLargest the expectation of the largest |X|^q among the n rows
   * @throws IllegalArgumentException if q is below 1, or an argument is not positive and finite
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
