package dev.barrow;

import dev.barrow.internal.bridge.Facade;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Inside;
import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.bridge.Points;
import dev.barrow.internal.bridge.Weights;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Weighted rows of finite numbers, with a total mass of 1. A sample is immutable, holds up to 2 GiB
 * outside the Java heap, and needs no closing.
 */
public final class Sample extends Facade<HeldRows> {
  Sample(HeldRows rows) {
    super(rows);
  }

  private static Sample of(Points points, boolean borrowed) {
    points.requireFinite("coordinate");
    return new Sample(new HeldRows(points, Weights.uniform(points.rows()), borrowed));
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
    return of(Inside.of(rows), false);
  }

  /** Returns the same rows with masses in proportion to {@code weights}. Some may be zero. */
  public Sample withWeights(double... weights) {
    return new Sample(inside.withWeights(inside.weights().replacedBy(weights)));
  }

  /** Returns the number of rows. */
  public int size() {
    return inside.points().rows();
  }

  /** Returns the number of columns. */
  public int dimension() {
    return inside.points().columns();
  }

  /** Returns one coordinate of a sample that is not on a GPU. */
  public double get(int row, int column) {
    return inside
        .points()
        .get(Objects.checkIndex(row, size()), Objects.checkIndex(column, dimension()));
  }

  /** Returns a row's share of the total weight. */
  public double mass(int row) {
    return inside.weights().mass(Objects.checkIndex(row, size()));
  }

  /** Returns every row's share of the total weight. */
  public double[] masses() {
    return IntStream.range(0, size()).mapToDouble(inside.weights()::mass).toArray();
  }

  /** Returns whether weights were given. */
  public boolean isWeighted() {
    return inside.weights().areGiven();
  }

  /** Returns the number of equal rows whose mean would vary as much as this sample's. */
  public double effectiveSize() {
    return inside.weights().effectiveRows();
  }

  /** Returns a copy of the rows, one after another. */
  public double[] toArray() {
    return inside.onHost().toArray();
  }

  /** Returns a copy of these rows in this order, with their weights. */
  public Sample select(int... rows) {
    Sample chosen =
        new Sample(new HeldRows(inside.onHost().select(rows), Weights.uniform(rows.length), false));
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
    return new Sample(other.inside.withWeights(inside.weights()));
  }

  /** Returns a sample that no later change to a borrowed buffer can reach. */
  Sample owned() {
    return inside.isBorrowed() ? new Sample(inside.copied()) : this;
  }

  @Override
  public String toString() {
    return "Sample[" + size() + " x " + dimension() + "]";
  }
}
