package dev.barrow;

import java.util.function.Predicate;

/**
 * A confidence set for the distribution that a sample was drawn from: all distributions within some
 * smooth distance of the sample. {@link SmoothInference#confidenceBall} computes it.
 */
public final class ConfidenceBall {
  private final double radius;
  private final double sigma;
  private final Predicate<GaussianMixture> membership;

  ConfidenceBall(double radius, double sigma, Predicate<GaussianMixture> membership) {
    this.radius = radius;
    this.sigma = sigma;
    this.membership = membership;
  }

  /**
   * {@return the radius, in the data's units} In two or more dimensions it comes from a discretised
   * norm, which tends to overestimate it.
   */
  public double radius() {
    return radius;
  }

  /** {@return the standard deviation σ of the smoothing, as given or as chosen from the data} */
  public double sigma() {
    return sigma;
  }

  /**
   * {@return whether the ball contains a mixture} Each call runs the bootstrap again, so that the
   * radius and the mixture's distance are measured in the same norm.
   *
   * @throws IllegalArgumentException if the mixture has another dimension than the sample
   */
  public boolean contains(GaussianMixture mixture) {
    return membership.test(mixture);
  }
}
