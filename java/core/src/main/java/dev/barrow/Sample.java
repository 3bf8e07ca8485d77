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
 * An empirical distribution: rows of finite numbers, each with a mass. The masses add up to 1, and
 * are equal unless {@linkplain #withWeights weights} are given. Rows and columns count from 0.
 *
 * <p>A sample is immutable and needs no closing. It holds up to 2^28 rows and 2 GiB on the Java
 * heap, and a factory throws {@link InsufficientMemoryException} if its copy does not fit.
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

  /**
   * {@return a sample with a copy of these rows}
   *
   * @throws IllegalArgumentException if the data is empty, the rows differ in length, or a value is
   *     not finite
   */
  public static Sample of(double[][] rows) {
    return of(Numbers.copyOf(rows), false);
  }

  /**
   * {@return a one-dimensional sample with a copy of these values}
   *
   * @throws IllegalArgumentException if the array is empty, or a value is not finite
   */
  public static Sample of(double[] values) {
    return of(values, 1);
  }

  /**
   * {@return a sample with a copy of rows that are stored one after another}
   *
   * @param dimension the number of columns
   * @throws IllegalArgumentException if the array is empty or does not fill whole rows, or a value
   *     is not finite
   */
  public static Sample of(double[] rowMajor, int dimension) {
    return of(Numbers.copyOf(rowMajor, dimension), false);
  }

  /** {@return a sample like that of {@link #of(double[], int)}, stored in single precision} */
  public static Sample of(float[] rowMajor, int dimension) {
    return of(Numbers.copyOf(rowMajor, dimension), false);
  }

  /**
   * {@return a sample that reads the remaining part of a buffer in place} The buffer may be
   * refilled between calls, and its values are checked again in each. It must not change during a
   * call, or between a call and a request for the result's plan or gradient.
   *
   * @param dimension the number of columns
   * @throws IllegalArgumentException unless the buffer is direct, aligned and in native byte order,
   *     and holds one or more whole rows of finite values
   */
  public static Sample wrap(DoubleBuffer rowMajor, int dimension) {
    return of(Numbers.borrow(rowMajor, rowMajor.order(), dimension), true);
  }

  /** {@return a sample like that of {@link #wrap(DoubleBuffer, int)}, in single precision} */
  public static Sample wrap(FloatBuffer rowMajor, int dimension) {
    return of(Numbers.borrow(rowMajor, rowMajor.order(), dimension), true);
  }

  /**
   * {@return a sample that reads rows in place on a GPU} Only a distance on that GPU can use it.
   * The values are checked in each call, and a prepared reference does not copy them either.
   */
  public static Sample wrap(DeviceArray rows) {
    return of(rows.points, false);
  }

  /**
   * {@return the same rows with masses in proportion to the weights}
   *
   * @param weights one for each row. They need not add up to 1, and some may be 0.
   * @throws IllegalArgumentException if the number of weights is wrong, one is negative or not
   *     finite, or all are 0
   */
  public Sample withWeights(double... weights) {
    return new Sample(inside.withWeights(inside.weights().replacedBy(weights)));
  }

  /** {@return the number of rows} */
  public int size() {
    return inside.size();
  }

  /** {@return the number of columns} */
  public int dimension() {
    return inside.dimension();
  }

  /**
   * {@return the value in one row and column}
   *
   * @throws IndexOutOfBoundsException if there is no such row or column
   * @throws UnsupportedOperationException if the rows are on a GPU
   */
  public double get(int row, int column) {
    return inside
        .points()
        .get(Objects.checkIndex(row, size()), Objects.checkIndex(column, dimension()));
  }

  /**
   * {@return a row's share of the total weight, from 0 to 1}
   *
   * @throws IndexOutOfBoundsException if there is no such row
   */
  public double mass(int row) {
    return inside.weights().mass(Objects.checkIndex(row, size()));
  }

  /** {@return each row's share of the total weight} */
  public double[] masses() {
    return inside.masses();
  }

  /** {@return whether weights were given, even if they are equal} */
  public boolean isWeighted() {
    return inside.isWeighted();
  }

  /**
   * {@return Kish's effective sample size, which is 1 over the sum of the squared masses} Without
   * weights it is the number of rows.
   */
  public double effectiveSize() {
    return inside.effectiveSize();
  }

  /**
   * {@return a copy of the rows, one after another}
   *
   * @throws IllegalArgumentException if the rows are on a GPU
   */
  public double[] toArray() {
    return inside.toArray();
  }

  /**
   * {@return a copy of these rows in this order, with their weights} A row may be listed more than
   * once.
   *
   * @throws IndexOutOfBoundsException if there is no such row
   * @throws IllegalArgumentException if the list is empty or has no row of positive mass, or the
   *     rows are on a GPU
   */
  public Sample select(int... rows) {
    return new Sample(inside.select(rows));
  }

  /**
   * {@return a random subsample of at most this many rows} A sample that is small enough is
   * returned as it is. Otherwise rows of positive mass are drawn without replacement and with equal
   * probability, and keep their order and their weights.
   *
   * @throws IllegalArgumentException if {@code rows} is below 1
   */
  public Sample atMost(int rows, RandomGenerator random) {
    Checks.count(rows, Integer.MAX_VALUE, "rows");
    return size() <= rows ? this : new Sample(Seeds.atMost(rows, inside, random));
  }

  /**
   * {@return each row's Euclidean distance from a point} It is computed on the default device.
   *
   * @throws IllegalArgumentException unless the point has a finite entry for each column
   */
  public double[] distancesFrom(double... point) {
    return Neighbours.from(point, inside, Settings.ofOrder(1).caller());
  }

  /**
   * {@return bytes from which {@link #fromBytes(byte[])} restores exactly this sample in any JVM}
   * They include the weights and the precision, but no checksum.
   *
   * @throws InsufficientMemoryException if they would exceed 2 GiB
   */
  public byte[] toBytes() {
    return SampleBytes.of(this);
  }

  /**
   * {@return the sample that {@link #toBytes} wrote}
   *
   * @throws IllegalArgumentException if the bytes are not those of a sample
   */
  public static Sample fromBytes(byte[] bytes) {
    return fromBytes(ByteBuffer.wrap(bytes));
  }

  /**
   * {@return the sample that {@link #toBytes} wrote, from all remaining bytes of a buffer} The
   * buffer's position does not change.
   *
   * @throws IllegalArgumentException if the bytes are not those of a sample
   */
  public static Sample fromBytes(ByteBuffer bytes) {
    return SampleBytes.read(bytes.slice());
  }

  void requireDimension(int columns, String others) {
    if (dimension() != columns) {
      throw new IllegalArgumentException(
          "the sample has " + dimension() + " columns, but " + others + " have " + columns);
    }
  }

  /**
   * {@return a sample with new values and the same weights}
   *
   * @param rowMajor as many rows as this sample has, one after another, in any number of columns
   * @throws IllegalArgumentException if the values do not fill that many rows, or one is not finite
   */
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
