package dev.barrow;

/**
 * How much of each sample may be left out.
 *
 * @param first the share of the first sample's mass
 * @param second the share of the second's
 * @param isSymmetric whether a mass of 1 − ε moves between the samples as they are. Otherwise each
 *     is first scaled by what the other keeps, and (1 − ε₁)(1 − ε₂) moves.
 */
public record Trimming(double first, double second, boolean isSymmetric) {
  /** The classical Wasserstein distance. */
  public static final Trimming NONE = symmetric(0);

  /** Checks that the shares lie in [0, 1], and are equal if symmetric. */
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

  /** Leaves out the same share of both samples. */
  public static Trimming symmetric(double eps) {
    return new Trimming(eps, eps, true);
  }

  /** Leaves out a share of the first sample, and compares the rest with all of the second. */
  public static Trimming oneSided(double eps) {
    return asymmetric(eps, 0);
  }

  /** Leaves out each sample's own share. */
  public static Trimming asymmetric(double first, double second) {
    return new Trimming(first, second, false);
  }

  /** Returns the mass that a plan moves. */
  public double movedMass() {
    return isSymmetric ? 1 - first : (1 - first) * (1 - second);
  }
}
