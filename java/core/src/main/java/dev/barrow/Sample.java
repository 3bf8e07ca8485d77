package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Neighbours;
import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.bridge.Points;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Objects;
import java.util.random.RandomGenerator;

/**
 * Weighted rows of finite numbers, with a total mass of 1. A sample is immutable, holds up to 2 GiB
 * on the Java heap, and needs no closing.
 */
public final class Sample {
  static {
    PublicExceptions.install();
  }

  private final HeldRows inside;

  Sample(HeldRows rows) {
    inside = rows;
  }

  HeldRows rows() {
    return inside;
  }

  private static Sample of(Points points, boolean borrowed) {
    return new Sample(HeldRows.of(points, borrowed));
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
    return of(rows.points, false);
  }

  /** Returns the same rows with masses in proportion to {@code weights}. Some may be zero. */
  public Sample withWeights(double... weights) {
    return new Sample(inside.withWeights(inside.weights().replacedBy(weights)));
  }

  /** Returns the number of rows. */
  public int size() {
    return inside.size();
  }

  /** Returns the number of columns. */
  public int dimension() {
    return inside.dimension();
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
    return inside.masses();
  }

  /** Returns whether weights were given. */
  public boolean isWeighted() {
    return inside.isWeighted();
  }

  /** Returns the number of equal rows whose mean would vary as much as this sample's. */
  public double effectiveSize() {
    return inside.effectiveSize();
  }

  /** Returns a copy of the rows, one after another. */
  public double[] toArray() {
    return inside.toArray();
  }

  /** Returns a copy of these rows in this order, with their weights. */
  public Sample select(int... rows) {
    return new Sample(inside.select(rows));
  }

  /**
   * Returns this sample if it has at most so many rows. Otherwise it draws that many of the rows
   * with mass, without replacement and with equal chances, and returns them in their order with
   * their weights.
   *
   * @throws IllegalArgumentException if {@code rows} is below 1
   */
  public Sample atMost(int rows, RandomGenerator random) {
    Checks.count(rows, Integer.MAX_VALUE, "rows");
    return size() <= rows ? this : new Sample(Seeds.atMost(rows, inside, random));
  }

  /**
   * Returns each row's Euclidean distance from a point, computed on the default device.
   *
   * @throws IllegalArgumentException unless the point has a finite entry for each column
   */
  public double[] distancesFrom(double... point) {
    return Neighbours.from(point, inside, Settings.ofOrder(1).caller());
  }

  /**
   * Returns bytes from which {@link #fromBytes(byte[])} makes exactly this sample in any JVM, with
   * its weights and its precision. They hold no checksum.
   *
   * @throws InsufficientMemoryException if they would pass 2 GiB
   */
  public byte[] toBytes() {
    return SampleBytes.of(this);
  }

  /**
   * Reads what {@link #toBytes} returned.
   *
   * @throws IllegalArgumentException if the bytes are not those of a sample
   */
  public static Sample fromBytes(byte[] bytes) {
    return fromBytes(ByteBuffer.wrap(bytes));
  }

  /** Like {@link #fromBytes(byte[])}, for all that remains of a buffer. Its position stays. */
  public static Sample fromBytes(ByteBuffer bytes) {
    return SampleBytes.read(bytes.slice());
  }

  void requireDimension(int columns, String others) {
    if (dimension() != columns) {
      throw new IllegalArgumentException(
          "the sample has " + dimension() + " columns, but " + others + " have " + columns);
    }
  }

  /** Returns as many other rows, which lie one after another, with the same weights. */
  public Sample withRows(double[] rowMajor) {
    return new Sample(inside.withRows(rowMajor));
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
