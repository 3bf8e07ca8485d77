package dev.barrow;

import dev.barrow.internal.bridge.PointGradient;

/** Derivatives with respect to each coordinate of two samples, row after row. */
public final class Gradient {
  private final double[] first;
  private final double[] second;

  /** Takes the arrays over. */
  Gradient(PointGradient gradient) {
    first = gradient.first();
    second = gradient.second();
  }

  /** Returns the first sample's part. The array is the caller's to keep or change. */
  public double[] first() {
    return first;
  }

  /** Returns the second sample's part. The array is the caller's to keep or change. */
  public double[] second() {
    return second;
  }
}
