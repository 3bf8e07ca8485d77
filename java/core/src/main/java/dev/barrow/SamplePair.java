package dev.barrow;

import dev.barrow.internal.Pool;
import dev.barrow.internal.bridge.RowPair;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.DoubleStream;

/** Two samples to compare, as one problem of a batch for {@link Distance#solveAll}. */
public record SamplePair(Sample first, Sample second) {
  /** Pairs two samples. Their numbers of columns are checked when they are compared. */
  public SamplePair {
    Objects.requireNonNull(first, "first");
    Objects.requireNonNull(second, "second");
  }

  static SamplePair of(RowPair rows) {
    return new SamplePair(new Sample(rows.first()), new Sample(rows.second()));
  }

  RowPair rows() {
    return new RowPair(first.rows(), second.rows());
  }

  /**
   * {@return one sample with the first sample's rows and then the second's} It holds doubles, and
   * omits rows of mass 0. Each row keeps its weight relative to the mean weight of its own sample.
   *
   * @throws IllegalArgumentException if the samples differ in their number of columns, or are on a
   *     GPU
   */
  public Sample pooled() {
    Sample pooled = new Sample(Pool.of(rows()).rows());
    // A pool's own weights are those for a permutation, which may stay as they were given.
    return pooled.isWeighted()
        ? pooled.withWeights(
            DoubleStream.concat(relativeWeights(first), relativeWeights(second)).toArray())
        : pooled;
  }

  private static DoubleStream relativeWeights(Sample sample) {
    int[] rows = sample.rows().rowsWithMass();
    return Arrays.stream(rows).mapToDouble(row -> rows.length * sample.mass(row));
  }
}
