package dev.barrow.estimate;

import dev.barrow.internal.Checks;
import java.util.function.DoubleUnaryOperator;

/**
 * How far trimming can move a distribution of a {@link Family}, and the error bounds for the robust
 * distance that follow from it. All distances are in the data's units.
 */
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

  /**
   * {@return the resilience radius ρ: the farthest that a distribution of the family moves when the
   * share {@code eps} of its mass is removed}
   *
   * @throws IllegalArgumentException unless the share is at least 0 and below 1
   */
  public double radius(double eps) {
    if (!(eps >= 0 && eps < 1)) {
      throw new IllegalArgumentException(
          "the eps of a resilience radius must be at least 0 and below 1, but is " + eps);
    }
    return radius.applyAsDouble(eps);
  }

  /**
   * {@return a bound on the error of the symmetric robust distance between two samples with
   * outliers, as an estimate of the distance W between their clean distributions} It is 2ρ + τ W
   * plus the sampling error, where ρ is taken at 3ε and τ = 1 − (1 − 3ε)^(1/p).
   *
   * @param eps each sample's share ε of outliers, which is also the trimming
   * @param cleanDistance W
   * @param samplingError the sum of the two clean samples' distances from their distributions
   * @throws IllegalArgumentException unless ε is at least 0 and below 1/3, and the distances are
   *     finite and not negative
   */
  public double errorBound(double eps, double cleanDistance, double samplingError) {
    return slack(eps, samplingError) + relativeError(eps) * requireLength(cleanDistance);
  }

  /**
   * {@return a lower and an upper bound on the distance between the clean distributions} It inverts
   * {@link #errorBound}, whose arguments and exceptions it shares.
   *
   * @param robustDistance the symmetric robust distance that was measured between the samples
   */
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
