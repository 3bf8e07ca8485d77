package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.IntBuffer;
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
    @Nullable IntBuffer ordering,
    @Nullable DevicePoints copy) {
  public HeldRows(Points points, Weights weights, boolean isBorrowed) {
    this(points, weights, isBorrowed, null, null);
  }

  public HeldRows withWeights(Weights other) {
    return new HeldRows(points, other, isBorrowed, ordering, copy);
  }

  public HeldRows withOrdering(IntBuffer rows) {
    return new HeldRows(points, weights, isBorrowed, rows, null);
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
  public void describe(long[] fields, int index) {
    (copy == null ? points : copy).describe(fields, index);
    weights.describe(fields, index);
    fields[index * CpuNative.kSampleFields + CpuNative.kSampleOrdering] =
        ordering == null ? 0 : NativeMemory.addressOf(ordering);
  }

  public long[] fields() {
    long[] fields = new long[CpuNative.kSampleFields];
    describe(fields, 0);
    return fields;
  }
}
