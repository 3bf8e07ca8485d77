package dev.barrow;

/** Derivatives with respect to each coordinate of two samples, row after row. */
public final class Gradient {
  private final double[] first;
  private final double[] second;

  /** Makes a zero gradient, for its creator to fill. */
  Gradient(SamplePair pair) {
    first = new double[pair.first().size() * pair.first().dimension()];
    second = new double[pair.second().size() * pair.second().dimension()];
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
