package dev.barrow.internal.statistics;

import org.hipparchus.special.Erf;

/** The standard normal distribution's tail and quantiles. */
public final class Normal {
  private static final double ROOT_OF_TWO = Math.sqrt(2);

  /** From here on Mills' ratio is within 0.1% of the tail, and does not underflow. */
  private static final double ASYMPTOTIC = 6;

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

  /** Returns the |z| that has this two-sided p-value. */
  public static double deviateOf(double logP) {
    if (logP > -25) {
      return -quantile(Math.exp(logP) / 2);
    }
    return Math.sqrt(-2 * logP - Math.log(-Math.PI * logP));
  }
}
