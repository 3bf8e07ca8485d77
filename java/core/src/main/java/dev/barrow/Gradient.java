package dev.barrow;

import dev.barrow.internal.bridge.PointGradient;

/**
 * The derivatives of an {@linkplain Score#objective objective} with respect to the coordinates of
 * two samples. Each array is row-major, so column j of row i is at the index i × dimension + j.
 */
public final class Gradient {
  private final double[] first;
  private final double[] second;

  /** Takes the arrays over. */
  Gradient(PointGradient gradient) {
    first = gradient.first();
    second = gradient.second();
  }

  /** {@return the derivatives for the first sample} The caller may keep or change the array. */
  public double[] first() {
    return first;
  }

  /** {@return the derivatives for the second sample} The caller may keep or change the array. */
  public double[] second() {
    return second;
  }
}
