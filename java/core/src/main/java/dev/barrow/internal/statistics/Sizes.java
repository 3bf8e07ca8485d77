package dev.barrow.internal.statistics;

/** Effect sizes with the sampling noise taken out, so that they do not depend on the rows. */
public final class Sizes {
  private Sizes() {}

  /** The square of an estimate is too large by its variance. */
  public static double withoutNoise(double estimate, double variance) {
    return estimate * estimate > variance ? Math.sqrt(estimate * estimate - variance) : 0;
  }

  /** Returns Cohen's h, whose variance is {@code noise} = 1/n + 1/m. */
  public static double ofShares(double before, double after, double noise) {
    return withoutNoise(angleOf(after) - angleOf(before), noise);
  }

  /** Returns the share whose Cohen's h from none is this. */
  public static double shareAt(double angle) {
    return Math.pow(Math.sin(Math.min(Math.PI, angle) / 2), 2);
  }

  /** Returns Cohen's h between a share and none. */
  public static double angleOf(double share) {
    return 2 * Math.asin(Math.sqrt(Math.clamp(share, 0, 1)));
  }
}
