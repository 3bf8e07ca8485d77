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

  /** Returns zeros for both samples end to end, for native code to fill. */
  static DoubleBuffer nativeZeros(SamplePair pair) {
    return nativeZeros(pair.rows(), pair.first().dimension());
  }

  static DoubleBuffer nativeZeros(int rows, int dimension) {
    return NativeMemory.allocate((long) rows * dimension, Double.BYTES).asDoubleBuffer();
  }

  /** Writes the addresses of the two parts of {@link #nativeZeros}. */
  static void describe(SamplePair pair, DoubleBuffer both, long[] addresses, int at) {
    addresses[at] = NativeMemory.addressOf(both);
    addresses[at + 1] =
        addresses[at] + (long) Double.BYTES * pair.first().size() * pair.first().dimension();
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
