package dev.barrow;

/**
 * How much of each sample's mass a robust distance may ignore as outliers.
 *
 * @param first the share ε₁ of the first sample, from 0 to 1
 * @param second the share ε₂ of the second sample, from 0 to 1
 * @param isSymmetric if true, both shares are one ε, and a mass of 1 − ε moves between the samples.
 *     If false, each sample's masses are first multiplied by the share that the other keeps, and a
 *     mass of (1 − ε₁)(1 − ε₂) moves.
 */
public record Trimming(double first, double second, boolean isSymmetric) {
  /** No trimming, which gives the classical Wasserstein distance. */
  public static final Trimming NONE = symmetric(0);

  /**
   * Checks the shares.
   *
   * @throws IllegalArgumentException if a share is not from 0 to 1, or the shares of a symmetric
   *     trimming differ
   */
  public Trimming {
    for (double share : new double[] {first, second}) {
      if (!(share >= 0 && share <= 1)) {
        throw new IllegalArgumentException("eps must lie between 0 and 1, but is " + share);
      }
    }
    if (isSymmetric && first != second) {
      throw new IllegalArgumentException(
          "symmetric trimming has one eps, not " + first + " and " + second);
    }
  }

  /**
   * {@return the trimming that ignores the same share of both samples}
   *
   * @throws IllegalArgumentException unless the share is from 0 to 1
   */
  public static Trimming symmetric(double eps) {
    return new Trimming(eps, eps, true);
  }

  /**
   * {@return the trimming that ignores a share of the first sample, and compares the rest with all
   * of the second}
   *
   * @throws IllegalArgumentException unless the share is from 0 to 1
   */
  public static Trimming oneSided(double eps) {
    return asymmetric(eps, 0);
  }

  /**
   * {@return the trimming that ignores a separate share of each sample}
   *
   * @throws IllegalArgumentException unless both shares are from 0 to 1
   */
  public static Trimming asymmetric(double first, double second) {
    return new Trimming(first, second, false);
  }

  /**
   * {@return the total mass that a plan moves: 1 − ε if symmetric, and otherwise (1 − ε₁)(1 − ε₂)}
   */
  public double movedMass() {
    return isSymmetric ? 1 - first : (1 - first) * (1 - second);
  }
}
