package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.IntBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sample as native code reads it.
 *
 * @param isBorrowed whether the application may change the points between calls
 * @param ordering a prepared reference's rows in spatial order
 * @param copy a prepared reference's points on a GPU
 */
public record HeldRows(
    Points points,
    Weights weights,
    boolean isBorrowed,
    @Nullable HostArray ordering,
    @Nullable DevicePoints copy) {
  public HeldRows(Points points, Weights weights, boolean isBorrowed) {
    this(points, weights, isBorrowed, null, null);
  }

  /** Checks the points, and gives them equal masses. */
  public static HeldRows of(Points points, boolean isBorrowed) {
    points.requireFinite("coordinate");
    return new HeldRows(points, Weights.uniform(points.rows()), isBorrowed);
  }

  public static HeldRows copyOf(double[] rowMajor, int dimension) {
    return of(Numbers.copyOf(rowMajor, dimension), false);
  }

  public int size() {
    return points.rows();
  }

  public int dimension() {
    return points.columns();
  }

  public double get(int row, int column) {
    return points.get(row, column);
  }

  public double mass(int row) {
    return weights.mass(row);
  }

  public double[] masses() {
    return weights.masses();
  }

  public boolean isWeighted() {
    return weights.areGiven();
  }

  public double effectiveSize() {
    return weights.effectiveRows();
  }

  public double[] toArray() {
    return onHost().toArray();
  }

  public int[] rowsWithMass() {
    return weights.rowsWithMass();
  }

  public HeldRows select(int... rows) {
    return new HeldRows(onHost().select(rows), weights.select(rows), false);
  }

  public HeldRows withoutEmptyRows() {
    return isWeighted() ? select(rowsWithMass()) : this;
  }

  /** Returns as many other rows, with the same weights. */
  public HeldRows withRows(double[] rowMajor) {
    HeldRows other = copyOf(rowMajor, rowMajor.length / size());
    if (other.size() != size()) {
      throw new IllegalArgumentException(
          rowMajor.length + " numbers do not fill " + size() + " rows");
    }
    return other.withWeights(weights);
  }

  /** Returns a zero for each coordinate. */
  double[] zeros() {
    return Heap.doubles((long) size() * dimension());
  }

  public HeldRows withWeights(Weights other) {
    return new HeldRows(points, other, isBorrowed, ordering, copy);
  }

  HeldRows withOrdering(HostArray rows) {
    return new HeldRows(points, weights, isBorrowed, rows, null);
  }

  /**
   * Returns the rows in the order that {@link ExactCalls#ordered} found. Off the line, a row that
   * repeats the one before it is given as ~row.
   */
  public int[] spatialOrder() {
    return ((IntBuffer) Objects.requireNonNull(ordering).buffer()).array().clone();
  }

  HeldRows withCopyAt(long address, Object owner) {
    return new HeldRows(
        points,
        weights,
        isBorrowed,
        null,
        new DevicePoints(address, points.rows(), points.columns(), isFloat(), owner));
  }

  /** What was prepared for one metric and one device must not reach another. */
  public HeldRows unprepared() {
    return new HeldRows(points, weights, isBorrowed);
  }

  public HeldRows copied() {
    return new HeldRows(onHost().copy(), weights, false);
  }

  public Numbers onHost() {
    if (!(points instanceof Numbers numbers)) {
      throw new IllegalArgumentException("this needs the rows on the CPU, but they are on a GPU");
    }
    recheck();
    return numbers;
  }

  public boolean isFloat() {
    return points.isFloat();
  }

  public boolean isOnDevice() {
    return points instanceof DevicePoints;
  }

  void recheck() {
    if (isBorrowed) {
      points.requireFinite("coordinate");
    }
  }

  /** Writes these as the {@code index}th of a native call's samples. */
  void describe(long[] fields, int index, Scratch scratch) {
    (copy == null ? points : copy).describe(fields, index, scratch);
    weights.describe(fields, index, scratch);
    fields[index * CpuNative.kSampleFields + CpuNative.kSampleOrdering] =
        ordering == null ? 0 : scratch.input(ordering);
  }

  long[] fields(Scratch scratch) {
    long[] fields = new long[CpuNative.kSampleFields];
    describe(fields, 0, scratch);
    return fields;
  }
}
