package dev.barrow.estimate;

import dev.barrow.internal.Checks;
import java.util.function.DoubleUnaryOperator;

/** How far leaving rows out can move a member of a {@link Family}, and the bounds that follow. */
public final class Resilience {
  private final double order;
  private final DoubleUnaryOperator radius;

  /**
   * An average-sliced distance trims each slice by itself, so its bounds need the worst slice's.
   */
  private final DoubleUnaryOperator worstRadius;

  Resilience(double order, DoubleUnaryOperator radius, DoubleUnaryOperator worstRadius) {
    this.order = order;
    this.radius = radius;
    this.worstRadius = worstRadius;
  }

  /** Returns ρ: the most that a member moves when the share {@code eps} of it is removed. */
  public double radius(double eps) {
    if (!(eps >= 0 && eps < 1)) {
      throw new IllegalArgumentException("a radius needs an eps from 0 to below 1, not " + eps);
    }
    return radius.applyAsDouble(eps);
  }

  /**
   * Returns the most by which the symmetric robust distance between two dirty samples can miss the
   * distance between their clean distributions: 2ρ + τ W + the sampling error.
   *
   * @param eps each sample's share of junk and the trimming; the bound is void from 1/3
   * @param samplingError the sum of the two clean samples' distances from their distributions
   */
  public double errorBound(double eps, double cleanDistance, double samplingError) {
    return slack(eps, samplingError) + relativeError(eps) * requireLength(cleanDistance);
  }

  /** Returns the least and the most that the clean distance can be, by {@link #errorBound}. */
  public double[] cleanDistanceRange(double eps, double robustDistance, double samplingError) {
    double slack = slack(eps, samplingError);
    return new double[] {
      Math.max(0, requireLength(robustDistance) - slack) / (1 + relativeError(eps)),
      (robustDistance + slack) / (1 - relativeError(eps))
    };
  }

  private double slack(double eps, double samplingError) {
    if (!(eps >= 0 && eps < 1.0 / 3)) {
      throw new IllegalArgumentException(
          "the error bound holds only for eps below 1/3, not " + eps);
    }
    return 2 * worstRadius.applyAsDouble(3 * eps) + requireLength(samplingError);
  }

  private double relativeError(double eps) {
    return 1 - Math.pow(1 - 3 * eps, 1 / order);
  }

  private static double requireLength(double length) {
    return length == 0 ? 0 : Checks.positive(length, "a distance that is not 0");
  }
}
