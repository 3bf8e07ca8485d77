package dev.barrow;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Weighted rows of finite numbers, with a total mass of 1. A sample is immutable, holds up to 2 GiB
 * outside the Java heap, and needs no closing.
 */
public final class Sample {
  private final Numbers points;
  private final Weights weights;
  private final boolean borrowed;
  private final @Nullable IntBuffer ordering;

  private Sample(Numbers points, Weights weights, boolean borrowed, @Nullable IntBuffer ordering) {
    this.points = points;
    this.weights = weights;
    this.borrowed = borrowed;
    this.ordering = ordering;
  }

  private static Sample of(Numbers points, boolean borrowed) {
    return new Sample(
        points.requireFinite("coordinate"), Weights.uniform(points.rows()), borrowed, null);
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

  /** Returns the same rows with masses in proportion to {@code weights}. Some may be zero. */
  public Sample withWeights(double... weights) {
    return new Sample(points, this.weights.replacedBy(weights), borrowed, ordering);
  }

  /** Returns the number of rows. */
  public int size() {
    return points.rows();
  }

  /** Returns the number of columns. */
  public int dimension() {
    return points.columns();
  }

  /** Returns one coordinate. */
  public double get(int row, int column) {
    return points.get(Objects.checkIndex(row, size()), Objects.checkIndex(column, dimension()));
  }

  /** Returns a row's share of the total weight. */
  public double mass(int row) {
    return weights.mass(Objects.checkIndex(row, size()));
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
    return borrowed
        ? new Sample(points.copy().requireFinite("coordinate"), weights, false, null)
        : this;
  }

  Sample withOrdering(@Nullable IntBuffer rows) {
    return new Sample(points, weights, borrowed, rows);
  }

  void recheck() {
    if (borrowed) {
      points.requireFinite("coordinate");
    }
  }

  /** Writes the sample's fields as the {@code index}th of a native call's samples. */
  void describe(long[] fields, int index) {
    points.describe(fields, index);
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
