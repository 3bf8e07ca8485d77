package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.util.MathArrays;

/** Two samples as one problem. Pooled rows count the first sample's, and then the second's. */
public record RowPair(HeldRows first, HeldRows second) {
  /** Throws unless both samples are on the CPU, and have the same columns. */
  public RowPair checked() {
    return checkedFor(true);
  }

  public RowPair checkedFor(boolean isCpu) {
    if (isCpu && (first.isOnDevice() || second.isOnDevice())) {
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
    return this;
  }

  public int rows() {
    return first.size() + second.size();
  }

  /** Returns a coordinate of a pooled row. */
  public double get(int row, int column) {
    int split = first.size();
    return row < split ? first.get(row, column) : second.get(row - split, column);
  }

  /** Returns the Euclidean distance between two pooled rows. */
  public double distance(int row, int other) {
    double[] difference = new double[first.dimension()];
    Arrays.setAll(difference, column -> get(row, column) - get(other, column));
    return MathArrays.safeNorm(difference);
  }

  Marginals marginals() {
    return new Marginals(first.weights(), second.weights());
  }

  /** Returns a rough count of the arithmetic in one visit to every pair of rows. */
  double work() {
    return (first.dimension() + 16.0) * first.size() * second.size();
  }

  static double workOf(List<RowPair> pairs) {
    double work = 0;
    for (RowPair pair : pairs) {
      work += pair.work();
    }
    return work;
  }

  static int rowsOf(List<RowPair> pairs) {
    int rows = 0;
    for (RowPair pair : pairs) {
      rows += pair.rows();
    }
    return rows;
  }

  long[] fields(Scratch scratch) {
    return fieldsOf(List.of(this), scratch);
  }

  static long[] fieldsOf(List<RowPair> pairs, Scratch scratch) {
    long[] fields = new long[2 * CpuNative.kSampleFields * pairs.size()];
    int index = 0;
    for (RowPair pair : pairs) {
      pair.first.describe(fields, index++, scratch);
      pair.second.describe(fields, index++, scratch);
    }
    return fields;
  }

  PointGradient zeroGradient() {
    return new PointGradient(first.zeros(), second.zeros());
  }
}
