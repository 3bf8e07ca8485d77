package dev.barrow;

import java.nio.DoubleBuffer;

/** Derivatives with respect to each coordinate of two samples, row after row. */
public final class Gradient {
  private final double[] first;
  private final double[] second;

  /** Makes a zero gradient, for its creator to fill. */
  Gradient(SamplePair pair) {
    this(
        pair.first().size() * pair.first().dimension(),
        pair.second().size() * pair.second().dimension());
  }

  private Gradient(int firstLength, int secondLength) {
    first = new double[firstLength];
    second = new double[secondLength];
  }

  static Gradient copyOf(SamplePair pair, DoubleBuffer both) {
    return copyOf(both, pair.first().size() * pair.first().dimension());
  }

  static Gradient copyOf(DoubleBuffer both, int firstLength) {
    Gradient copy = new Gradient(firstLength, both.capacity() - firstLength);
    both.get(0, copy.first).get(copy.first.length, copy.second);
    return copy;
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
