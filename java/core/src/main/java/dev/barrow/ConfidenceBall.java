package dev.barrow;

import java.util.function.Predicate;

/** The distributions within some smooth distance of a sample. */
public final class ConfidenceBall {
  private final double radius;
  private final double sigma;
  private final Predicate<GaussianMixture> membership;

  ConfidenceBall(double radius, double sigma, Predicate<GaussianMixture> membership) {
    this.radius = radius;
    this.sigma = sigma;
    this.membership = membership;
  }

  /** Returns the radius. Off the line it comes from a coarse norm, which errs on the large side. */
  public double radius() {
    return radius;
  }

  /** Returns σ, as given or as chosen from the data. */
  public double sigma() {
    return sigma;
  }

  /** Returns whether the ball holds a mixture. It resamples again, to measure both in one norm. */
  public boolean contains(GaussianMixture mixture) {
    return membership.test(mixture);
  }
}
