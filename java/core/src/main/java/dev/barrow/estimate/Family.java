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
 * A nonparametric family of clean distributions, with a scale σ and the order p of the distance.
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
          "this family bounds only distances of an order below " + moment + ", not " + order);
    }
    this.kind = kind;
    this.moment = moment;
    this.scale = scale;
    this.order = order;
    this.device = device;
  }

  /** The distributions with E |X − x₀|^q ≤ σ^q for some x₀. The order must lie below q. */
  public static Family boundedMoment(double q) {
    return new Family(Kind.MOMENT, Checks.positive(q, "q"), 0, 1, null);
  }

  /** Those with a variance of at most σ² in every direction. The order must lie below 2. */
  public static Family boundedCovariance() {
    return new Family(Kind.COVARIANCE, 2, 0, 1, null);
  }

  /** Those with E exp(⟨θ, X − EX⟩² / σ²) ≤ 2 for unit θ. A standard normal has σ = √(8/3). */
  public static Family subGaussian() {
    return new Family(Kind.SUB_GAUSSIAN, Double.POSITIVE_INFINITY, 0, 1, null);
  }

  /** Sets σ. Without it, {@link #clean} makes the scale as small as it can. */
  public Family withScale(double sigma) {
    return new Family(kind, moment, Checks.positive(sigma, "the scale"), order, device);
  }

  /** Sets the order p of the distance, which is 1 by default. */
  public Family withOrder(double p) {
    return new Family(kind, moment, scale, RobustWasserstein.ofOrder(p).order(), device);
  }

  /** Returns this family with another CPU device for {@link #clean}. */
  public Family on(Device other) {
    Internals.opened(other).requireCpu("a family");
    return new Family(kind, moment, scale, order, other);
  }

  /**
   * Returns a member near a sample of which {@code eps} may be junk. It leaves rows out until the
   * rest is a member, and moves them if ε is not enough. No sample is sub-Gaussian in high
   * dimension, so for that family the result is in the bounded-moment family that encloses it.
   */
  public CleanedSample clean(Sample sample, double eps) {
    if (!(eps >= 0 && eps < 0.5)) {
      throw new IllegalArgumentException("a fit's eps must lie from 0 to below 0.5, but is " + eps);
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
   * The rule for an unknown ε: the least, to within a thousandth, at which some member is within
   * ten times {@code samplingError}. That is the mean distance of a clean sample from its
   * distribution.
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
          "no half of the sample is near the family at the scale " + scale);
    }
    return low / 1000.0;
  }

  /**
   * The rule for junk whose share vanishes as the sample grows: the root of that share. The robust
   * distance at this trimming tends to the clean one.
   */
  public static double vanishingTrimming(double junkShare) {
    return Math.sqrt(Trimming.symmetric(junkShare).first());
  }

  /** Returns how far leaving rows out can move a member with so many columns. */
  public Resilience resilience(int dimension) {
    Checks.count(dimension, Integer.MAX_VALUE, "the dimension");
    requireScale();
    return new Resilience(order, eps -> radius(dimension, eps), eps -> radius(dimension, eps));
  }

  /** The same under the max-sliced distance on subspaces of {@code k} dimensions. */
  public Resilience maxSlicedResilience(int k) {
    return resilience(k);
  }

  /** The same under the average-sliced distance. */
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
