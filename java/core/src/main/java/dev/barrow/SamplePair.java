package dev.barrow;

import dev.barrow.presets.cpu.CpuNative;
import java.util.List;
import java.util.Objects;

/** One problem of a batch. */
public record SamplePair(Sample first, Sample second) {
  /** Pairs two samples. A solver reports it if their dimensions differ. */
  public SamplePair {
    Objects.requireNonNull(first, "first");
    Objects.requireNonNull(second, "second");
  }

  void check(Device device) {
    if (device.isCpu() && (first.isOnDevice() || second.isOnDevice())) {
      throw new IllegalArgumentException("a sample is on a GPU, but the distance is on the CPU");
    }
    if (first.dimension() != second.dimension()) {
      throw new IllegalArgumentException(
          String.format(
              "the first sample has %d columns, but the second has %d",
              first.dimension(), second.dimension()));
    }
    first.recheck();
    second.recheck();
  }

  int rows() {
    return first.size() + second.size();
  }

  /** A row's mass in its own sample, counting the first sample's rows and then the second's. */
  double pooledMass(int row) {
    return row < first.size() ? first.mass(row) : second.mass(row - first.size());
  }

  /** A row's mass relative to the mean of its own sample, which it keeps in a shuffle. */
  double pooledWeight(int row) {
    return pooledMass(row) * (row < first.size() ? first.size() : second.size());
  }

  /** A rough count of the arithmetic in one visit to every pair of rows. */
  double work() {
    return (first.dimension() + 16.0) * first.size() * second.size();
  }

  static long[] fieldsOf(List<SamplePair> pairs) {
    long[] fields = new long[2 * CpuNative.kSampleFields * pairs.size()];
    int index = 0;
    for (SamplePair pair : pairs) {
      pair.first.describe(fields, index++);
      pair.second.describe(fields, index++);
    }
    return fields;
  }
}
