package dev.barrow.estimate;

import dev.barrow.Device;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.Trimming;
import dev.barrow.access.Internals;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
import org.hipparchus.special.Beta;
import org.hipparchus.special.Gamma;
import org.jspecify.annotations.Nullable;

/**
 * A nonparametric family of distributions whose tails are bounded by a scale σ. A family is an
 * assumption about the data without its outliers. It can {@linkplain #clean clean} a sample, and
 * gives {@linkplain #resilience error bounds} for the robust distance of order p. Families are
 * immutable.
 *
 * <pre>{@code
 * Sample cleaned = Family.boundedCovariance().withScale(1.5).clean(sample, 0.1).sample();
 * }</pre>
 */
public final class Family {
  private enum Kind {
    MOMENT,
    COVARIANCE,
    SUB_GAUSSIAN
  }

  private final Kind kind;
  private final double moment;
  private final double scale;
  private final double order;
  private final @Nullable Device device;

  private Family(Kind kind, double moment, double scale, double order, @Nullable Device device) {
    if (!(order < moment)) {
      throw new IllegalArgumentException(
          "this family needs a distance of an order below "
              + moment
              + ", but the order is "
              + order);
    }
    this.kind = kind;
    this.moment = moment;
    this.scale = scale;
    this.order = order;
    this.device = device;
  }

  /**
   * {@return the distributions with E |X − x₀|^q ≤ σ^q for some point x₀} The {@linkplain
   * #withOrder order} must stay below q.
   *
   * @throws IllegalArgumentException unless q is finite and above 1
   */
  public static Family boundedMoment(double q) {
    return new Family(Kind.MOMENT, Checks.positive(q, "q"), 0, 1, null);
  }

  /**
   * {@return the distributions whose variance is at most σ² in every direction} The {@linkplain
   * #withOrder order} must stay below 2.
   */
  public static Family boundedCovariance() {
    return new Family(Kind.COVARIANCE, 2, 0, 1, null);
  }

  /**
   * {@return the distributions with E exp(⟨θ, X − EX⟩² / σ²) ≤ 2 for every unit vector θ} A
   * standard normal distribution has σ = √(8/3).
   */
  public static Family subGaussian() {
    return new Family(Kind.SUB_GAUSSIAN, Double.POSITIVE_INFINITY, 0, 1, null);
  }

  /**
   * {@return a copy with the scale σ, in the data's units} By default there is none, and {@link
   * #clean} makes the scale as small as it can.
   *
   * @throws IllegalArgumentException unless σ is positive and finite
   */
  public Family withScale(double sigma) {
    return new Family(kind, moment, Checks.positive(sigma, "the scale"), order, device);
  }

  /**
   * {@return a copy for the Wasserstein distance of order p} The default is 1.
   *
   * @throws IllegalArgumentException unless p is finite, at least 1, and below the order of the
   *     moment that the family bounds
   */
  public Family withOrder(double p) {
    return new Family(kind, moment, scale, RobustWasserstein.ofOrder(p).order(), device);
  }

  /**
   * {@return a copy whose {@link #clean} runs on a device} The default is {@link Device#cpu()}.
   *
   * @throws IllegalArgumentException if the device is a GPU
   */
  public Family on(Device device) {
    Internals.opened(device).requireCpu("a family");
    return new Family(kind, moment, scale, order, device);
  }

  /**
   * Finds a distribution in the family that is near a sample with outliers. It trims rows until the
   * rest is in the family, and moves rows inwards if trimming ε is not enough. No sample in high
   * dimension is sub-Gaussian, so for that family the result is in a bounded-moment family that
   * contains it.
   *
   * @param eps the largest share ε of the mass to trim
   * @return the cleaned sample, and what was trimmed
   * @throws IllegalArgumentException unless ε is at least 0 and below 0.5
   */
  public CleanedSample clean(Sample sample, double eps) {
    if (!(eps >= 0 && eps < 0.5)) {
      throw new IllegalArgumentException(
          "a fit's eps must be at least 0 and below 0.5, but is " + eps);
    }
    Run run = device == null ? Internals.runOn(Device.cpu()) : Internals.runOn(device);
    if (kind == Kind.COVARIANCE) {
      return new CovarianceCleaning(sample, order, run).run(eps, scale);
    }
    double q = momentAt(eps);
    double factor = momentFactor(q, sample.dimension());
    CleanedSample cleaned = new MomentCleaning(sample, order, q, run).run(eps, factor * scale);
    return new CleanedSample(
        cleaned.sample(), cleaned.trimmed(), cleaned.distance(), cleaned.scale() / factor);
  }

  /**
   * Chooses ε when the share of outliers is unknown.
   *
   * @param samplingError the expected distance between a clean sample of this size and its
   *     distribution, in the data's units
   * @return the smallest ε, to within 0.001, at which {@link #clean} reaches a distance of at most
   *     ten times the sampling error
   * @throws IllegalArgumentException if the family has no {@linkplain #withScale scale}, the
   *     sampling error is negative or not finite, or no ε below 0.5 is enough
   */
  public double leastTrimming(Sample sample, double samplingError) {
    requireScale();
    double tolerance =
        10 * (samplingError == 0 ? 0 : Checks.positive(samplingError, "the sampling error"));
    int low = 0;
    int high = 500;
    while (low < high) {
      int middle = (low + high) / 2;
      if (clean(sample, middle / 1000.0).distance() <= tolerance) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    if (low == 500) {
      throw new IllegalArgumentException(
          "even with half of the sample trimmed, the rest is not near the family at the scale "
              + scale);
    }
    return low / 1000.0;
  }

  /**
   * {@return the trimming to use when the share of outliers tends to 0 as the sample grows} It is
   * the square root of that share. With it, the robust distance converges to the distance between
   * the clean distributions.
   *
   * @throws IllegalArgumentException unless the share is from 0 to 1
   */
  public static double vanishingTrimming(double junkShare) {
    return Math.sqrt(Trimming.symmetric(junkShare).first());
  }

  /**
   * {@return how far trimming can move a distribution of this family, in the Wasserstein distance}
   *
   * @throws IllegalArgumentException if the family has no {@linkplain #withScale scale}, or the
   *     dimension is below 1
   */
  public Resilience resilience(int dimension) {
    Checks.count(dimension, Integer.MAX_VALUE, "the dimension");
    requireScale();
    return new Resilience(order, eps -> radius(dimension, eps), eps -> radius(dimension, eps));
  }

  /**
   * {@return the {@link #resilience} in the max-sliced distance on subspaces of k dimensions}
   *
   * @throws IllegalArgumentException if the family has no {@linkplain #withScale scale}, or k is
   *     below 1
   */
  public Resilience maxSlicedResilience(int k) {
    return resilience(k);
  }

  /**
   * {@return the {@link #resilience} in the average-sliced distance on subspaces of k dimensions}
   *
   * @throws IllegalArgumentException if the family has no {@linkplain #withScale scale}, or k is
   *     not from 1 to the dimension
   */
  public Resilience averageSlicedResilience(int dimension, int k) {
    Resilience whole = resilience(dimension);
    Resilience worst = resilience(Checks.count(k, dimension, "k"));
    // The p-th moment of the share of its length that a vector keeps in a random slice.
    double kept =
        Math.exp(
            (Beta.logBeta((dimension + order) / 2, k / 2.0)
                    - Beta.logBeta((k + order) / 2, dimension / 2.0))
                / -order);
    return new Resilience(
        order, eps -> Math.min(kept * whole.radius(eps), worst.radius(eps)), worst::radius);
  }

  private void requireScale() {
    if (scale == 0) {
      throw new IllegalArgumentException("this needs the family's scale; set it with withScale");
    }
  }

  private double radius(int dimension, double eps) {
    double q = momentAt(eps);
    return eps == 0
        ? 0
        : scale
            * momentFactor(q, dimension)
            * Math.pow(eps, 1 / order)
            * (Math.pow(eps, -1 / q) + Math.pow(1 - eps, -1 / q));
  }

  /** A sub-Gaussian law has all moments, and about this one gives it the least radius. */
  private double momentAt(double eps) {
    return kind == Kind.SUB_GAUSSIAN
        ? Math.max(Math.max(2, order + 1), eps == 0 ? 0 : -Math.log(eps))
        : moment;
  }

  /** The scale of the enclosing bounded-moment family, over σ. */
  private double momentFactor(double q, int dimension) {
    return switch (kind) {
      case MOMENT -> 1;
      case COVARIANCE -> Math.sqrt(dimension);
      case SUB_GAUSSIAN ->
          Math.sqrt(dimension) * Math.exp((Math.log(2) + Gamma.logGamma(q / 2 + 1)) / q);
    };
  }
}
