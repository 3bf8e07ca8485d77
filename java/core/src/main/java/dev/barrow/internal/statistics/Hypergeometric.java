package dev.barrow.internal.statistics;

import org.hipparchus.special.Gamma;

/** How the rows of a set fall to two sides when the sides are permuted. */
public final class Hypergeometric {
  private static final double NEGLIGIBLE = 1e-12;

  private Hypergeometric() {}

  /**
   * Returns the logarithm of the chance that a set of {@code own + other} rows has at least {@code
   * own} of them on a side of {@code ownSize} rows.
   */
  public static double logAtLeast(int own, int other, int ownSize, int otherSize) {
    if ((double) own * otherSize <= (double) other * ownSize) {
      return 0;
    }
    return logTail(own, other, ownSize, otherSize, 1);
  }

  /** Returns the logarithm of the two-sided mid-p-value of Fisher's test. */
  public static double logTwoSided(int first, int second, int firstSize, int secondSize) {
    double logTail =
        (double) first * secondSize > (double) second * firstSize
            ? logTail(first, second, firstSize, secondSize, 0.5)
            : logTail(second, first, secondSize, firstSize, 0.5);
    return Math.min(0, Math.log(2) + logTail);
  }

  /** The terms fall, because the count is not below its mean. */
  private static double logTail(int own, int other, int ownSize, int otherSize, double ofObserved) {
    double sum = ofObserved;
    double term = 1;
    for (double a = own, b = other; b > 0 && a < ownSize && term > NEGLIGIBLE * sum; a++, b--) {
      term *= (ownSize - a) * b / ((a + 1) * (otherSize - b + 1));
      sum += term;
    }
    double logObserved =
        logChoose(ownSize, own)
            + logChoose(otherSize, other)
            - logChoose((double) ownSize + otherSize, (double) own + other);
    return Math.min(0, logObserved + Math.log(sum));
  }

  private static double logChoose(double n, double k) {
    return Gamma.logGamma(n + 1) - Gamma.logGamma(k + 1) - Gamma.logGamma(n - k + 1);
  }
}
