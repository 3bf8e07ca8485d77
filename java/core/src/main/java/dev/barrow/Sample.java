package dev.barrow;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Weighted rows of finite numbers, with a total mass of 1. A sample is immutable, holds up to 2 GiB
 * outside the Java heap, and needs no closing.
 */
public final class Sample {
  private final Points points;
  private final Weights weights;
  private final boolean borrowed;

  /** What a prepared reference adds: its rows in spatial order, or their copy on a GPU. */
  private final @Nullable IntBuffer ordering;

  private final @Nullable DeviceArray copy;

  private Sample(
      Points points,
      Weights weights,
      boolean borrowed,
      @Nullable IntBuffer ordering,
      @Nullable DeviceArray copy) {
    this.points = points;
    this.weights = weights;
    this.borrowed = borrowed;
    this.ordering = ordering;
    this.copy = copy;
  }

  private static Sample of(Points points, boolean borrowed) {
    points.requireFinite("coordinate");
    return new Sample(points, Weights.uniform(points.rows()), borrowed, null, null);
  }

  /** Copies rows of one length. */
  public static Sample of(double[][] rows) {
    return of(Numbers.copyOf(rows), false);
  }

  /** Copies numbers on the line. */
  public static Sample of(double[] values) {
    return of(values, 1);
  }

  /** Copies rows that lie one after another. */
  public static Sample of(double[] rowMajor, int dimension) {
    return of(Numbers.copyOf(rowMajor, dimension), false);
  }

  /** Copies rows that lie one after another, and keeps them in single precision. */
  public static Sample of(float[] rowMajor, int dimension) {
    return of(Numbers.copyOf(rowMajor, dimension), false);
  }

  /**
   * Borrows the remaining part of a direct buffer in native byte order. It may be refilled between
   * calls, and is checked again in each. It must not change during a call, nor before a result's
   * plan or gradient is asked for.
   */
  public static Sample wrap(DoubleBuffer rowMajor, int dimension) {
    return of(Numbers.borrow(rowMajor, rowMajor.order(), dimension), true);
  }

  /** Like {@link #wrap(DoubleBuffer, int)}, in single precision. */
  public static Sample wrap(FloatBuffer rowMajor, int dimension) {
    return of(Numbers.borrow(rowMajor, rowMajor.order(), dimension), true);
  }

  /**
   * Borrows rows that are on a GPU. Only a distance on that GPU can use the sample. It checks the
   * rows in each call, and a prepared reference goes on borrowing them.
   */
  public static Sample wrap(DeviceArray rows) {
    return of(rows, false);
  }

  /** Returns the same rows with masses in proportion to {@code weights}. Some may be zero. */
  public Sample withWeights(double... weights) {
    return new Sample(points, this.weights.replacedBy(weights), borrowed, ordering, copy);
  }

  /** Returns the Euclidean distance between one of these rows and one of another sample's. */
  double distance(int row, Sample other, int otherRow) {
    double length = 0;
    for (int column = 0; column < dimension(); column++) {
      length = Math.hypot(length, get(row, column) - other.get(otherRow, column));
    }
    return length;
  }

  /** Returns the median of each column, over at most a thousand evenly spread rows. */
  double[] roughMedian() {
    double[] medians = new double[dimension()];
    double[] values = new double[Math.min(size(), 1000)];
    for (int column = 0; column < medians.length; column++) {
      for (int i = 0; i < values.length; i++) {
        values[i] = points.get((int) ((long) i * size() / values.length), column);
      }
      Arrays.sort(values);
      medians[column] = values[values.length / 2];
    }
    return medians;
  }

  /** Returns the number of rows. */
  public int size() {
    return points.rows();
  }

  /** Returns the number of columns. */
  public int dimension() {
    return points.columns();
  }

  /** Returns one coordinate of a sample that is not on a GPU. */
  public double get(int row, int column) {
    return points.get(Objects.checkIndex(row, size()), Objects.checkIndex(column, dimension()));
  }

  /** Returns a row's share of the total weight. */
  public double mass(int row) {
    return weights.mass(Objects.checkIndex(row, size()));
  }

  /** Returns every row's share of the total weight. */
  public double[] masses() {
    return IntStream.range(0, size()).mapToDouble(weights::mass).toArray();
  }

  /** Returns whether weights were given. */
  public boolean isWeighted() {
    return weights.areGiven();
  }

  /** Returns the number of equal rows whose mean would vary as much as this sample's. */
  public double effectiveSize() {
    return weights.effectiveRows();
  }

  /** Returns a copy of the rows, one after another. */
  public double[] toArray() {
    return onHost().toArray();
  }

  /** Returns a copy of these rows in this order, with their weights. */
  public Sample select(int... rows) {
    Sample chosen =
        new Sample(onHost().select(rows), Weights.uniform(rows.length), false, null, null);
    return isWeighted()
        ? chosen.withWeights(Arrays.stream(rows).mapToDouble(this::mass).toArray())
        : chosen;
  }

  /** Returns as many other rows, which lie one after another, with the same weights. */
  public Sample withRows(double[] rowMajor) {
    Sample other = of(rowMajor, rowMajor.length / size());
    if (other.size() != size()) {
      throw new IllegalArgumentException(
          rowMajor.length + " numbers do not fill " + size() + " rows");
    }
    return new Sample(other.points, weights, false, null, null);
  }

  private Numbers onHost() {
    if (!(points instanceof Numbers numbers)) {
      throw new IllegalArgumentException("this needs the rows on the CPU, but they are on a GPU");
    }
    recheck();
    return numbers;
  }

  @Override
  public String toString() {
    return "Sample[" + size() + " x " + dimension() + "]";
  }

  Weights weights() {
    return weights;
  }

  /** Returns a sample that no later change to a borrowed buffer can reach. */
  Sample owned() {
    if (!(borrowed && points instanceof Numbers numbers)) {
      return this;
    }
    Numbers own = numbers.copy();
    own.requireFinite("coordinate");
    return new Sample(own, weights, false, null, null);
  }

  Sample withOrdering(IntBuffer rows) {
    return new Sample(points, weights, borrowed, rows, null);
  }

  Sample withCopyAt(long address, Object owner) {
    return new Sample(
        points,
        weights,
        borrowed,
        null,
        new DeviceArray(address, size(), dimension(), isFloat(), owner));
  }

  /** What was prepared for one metric and one device must not reach another. */
  Sample unprepared() {
    return new Sample(points, weights, borrowed, null, null);
  }

  boolean isFloat() {
    return points.isFloat();
  }

  boolean isOnDevice() {
    return points instanceof DeviceArray;
  }

  void recheck() {
    if (borrowed) {
      points.requireFinite("coordinate");
    }
  }

  /** Writes the sample's fields as the {@code index}th of a native call's samples. */
  void describe(long[] fields, int index) {
    (copy == null ? points : copy).describe(fields, index);
    weights.describe(fields, index);
    fields[index * CpuNative.kSampleFields + CpuNative.kSampleOrdering] =
        ordering == null ? 0 : NativeMemory.addressOf(ordering);
  }

  long[] fields() {
    long[] fields = new long[CpuNative.kSampleFields];
    describe(fields, 0);
    return fields;
  }
}
