package dev.barrow.internal.bridge;

import dev.barrow.Device;
import dev.barrow.SamplePair;
import dev.barrow.presets.cpu.CpuNative;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.util.MathArrays;

/** Two samples as one problem. Pooled rows count the first sample's, and then the second's. */
public final class Pairs {
  private Pairs() {}

  /** Throws unless both samples are on the CPU, and have the same columns. */
  public static void check(SamplePair pair) {
    check(pair, Device.cpu());
  }

  public static void check(SamplePair pair, Device device) {
    HeldRows first = Inside.of(pair.first());
    HeldRows second = Inside.of(pair.second());
    if (device.isCpu() && (first.isOnDevice() || second.isOnDevice())) {
      throw new IllegalArgumentException("a sample is on a GPU, but the distance is on the CPU");
    }
    if (pair.first().dimension() != pair.second().dimension()) {
      throw new IllegalArgumentException(
          String.format(
              "the first sample has %d columns, but the second has %d",
              pair.first().dimension(), pair.second().dimension()));
    }
    first.recheck();
    second.recheck();
  }

  public static int rows(SamplePair pair) {
    return pair.first().size() + pair.second().size();
  }

  public static double pooledCoordinate(SamplePair pair, int row, int column) {
    int split = pair.first().size();
    return row < split ? pair.first().get(row, column) : pair.second().get(row - split, column);
  }

  /** Returns a row's mass in its own sample. */
  public static double pooledMass(SamplePair pair, int row) {
    int split = pair.first().size();
    return row < split ? pair.first().mass(row) : pair.second().mass(row - split);
  }

  /** Returns a row's mass relative to the mean of its own sample, which it keeps in a shuffle. */
  public static double pooledWeight(SamplePair pair, int row) {
    return pooledMass(pair, row)
        * (row < pair.first().size() ? pair.first() : pair.second()).size();
  }

  /** Returns the Euclidean distance between two pooled rows. */
  public static double distance(SamplePair pair, int row, int other) {
    double[] difference = new double[pair.first().dimension()];
    Arrays.setAll(
        difference,
        column -> pooledCoordinate(pair, row, column) - pooledCoordinate(pair, other, column));
    return MathArrays.safeNorm(difference);
  }

  /** Returns a rough count of the arithmetic in one visit to every pair of rows. */
  public static double work(SamplePair pair) {
    return (pair.first().dimension() + 16.0) * pair.first().size() * pair.second().size();
  }

  public static long[] fieldsOf(SamplePair pair) {
    return fieldsOf(List.of(pair));
  }

  public static long[] fieldsOf(List<SamplePair> pairs) {
    long[] fields = new long[2 * CpuNative.kSampleFields * pairs.size()];
    int index = 0;
    for (SamplePair pair : pairs) {
      Inside.of(pair.first()).describe(fields, index++);
      Inside.of(pair.second()).describe(fields, index++);
    }
    return fields;
  }

  /** Returns zeros for both samples end to end, for native code to fill. */
  public static DoubleBuffer zeroGradient(SamplePair pair) {
    return NativeMemory.doubles((long) rows(pair) * pair.first().dimension());
  }

  /** Writes the addresses of the two parts of {@link #zeroGradient}. */
  public static void describeGradient(
      SamplePair pair, DoubleBuffer both, long[] addresses, int at) {
    addresses[at] = NativeMemory.addressOf(both);
    addresses[at + 1] =
        addresses[at] + (long) Double.BYTES * pair.first().size() * pair.first().dimension();
  }
}
