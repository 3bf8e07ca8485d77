package dev.barrow.internal.statistics;

import org.hipparchus.special.Erf;

/** The standard normal distribution's tail and quantiles. */
public final class Normal {
  private static final double ROOT_OF_TWO = Math.sqrt(2);

  /** From here on Mills' ratio is within 0.1% of the tail, and does not underflow. */
  private static final double ASYMPTOTIC = 6;

  private static final double CENTRAL = 0.47575;
  private static final double[] NUMERATOR = {
    -39.69683028665376,
    220.9460984245205,
    -275.9285104469687,
    138.357751867269,
    -30.66479806614716,
    2.506628277459239
  };
  private static final double[] DENOMINATOR = {
    -54.47609879822406,
    161.5858368580409,
    -155.6989798598866,
    66.80131188771972,
    -13.28068155288572,
    1
  };

  private Normal() {}

  /** Returns the logarithm of the chance of passing z. */
  public static double logTail(double z) {
    if (z < ASYMPTOTIC) {
      return Math.log(Erf.erfc(z / ROOT_OF_TWO) / 2);
    }
    return -z * z / 2 - Math.log(Math.sqrt(2 * Math.PI) * (z + 1 / z));
  }

  public static double quantile(double share) {
    return ROOT_OF_TWO * Erf.erfInv(2 * share - 1);
  }

  /** Like {@link #quantile}, to nine digits and several times faster, by Acklam's approximation. */
  public static double score(double share) {
    double centred = share - 0.5;
    if (!(Math.abs(centred) <= CENTRAL)) {
      return quantile(share);
    }
    double square = centred * centred;
    double above = 0;
    double below = 0;
    for (int i = 0; i < NUMERATOR.length; i++) {
      above = above * square + NUMERATOR[i];
      below = below * square + DENOMINATOR[i];
    }
    return centred * above / below;
  }

  /** Returns the |z| that has this two-sided p-value. */
  public static double deviateOf(double logP) {
    if (logP > -25) {
      return -quantile(Math.exp(logP) / 2);
    }
    return Math.sqrt(-2 * logP - Math.log(-Math.PI * logP));
  }
}
