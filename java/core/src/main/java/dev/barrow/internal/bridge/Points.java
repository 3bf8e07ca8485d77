package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;

/** A row-major table of floats or doubles for native code. */
public abstract class Points {
  private static final int MOST_ROWS = 1 << 28;

  private final int rows;
  private final int columns;
  private final boolean isFloat;

  Points(int rows, int columns, boolean isFloat) {

    this.rows = rows;
    this.columns = columns;
    this.isFloat = isFloat;
  }

  public static int rowsIn(long count, int columns) {
    if (count <= 0) {
      throw new IllegalArgumentException("the data is empty: it needs a row and a column");
    }
    if (columns < 1 || count % columns != 0) {
      throw new IllegalArgumentException(count + " numbers do not fill rows of " + columns);
    }
    if (count / columns > MOST_ROWS || count >= 1 << 29) {
      throw new IllegalArgumentException(
          count / columns + " rows of " + columns + " pass the limit of 2^28 rows or 2^29 numbers");
    }
    return (int) (count / columns);
  }

  public abstract double get(int row, int column);

  public abstract void requireFinite(String noun);

  public final int rows() {
    return rows;
  }

  public final int columns() {
    return columns;
  }

  public final boolean isFloat() {
    return isFloat;
  }

  abstract long inputAddress(Scratch scratch);

  /** Only for a table that no call has read, or that is borrowed. */
  abstract long outputAddress(Scratch scratch);

  /** Writes these numbers as the points of the {@code index}th of a native call's samples. */
  final void describe(long[] fields, int index, Scratch scratch) {
    int at = index * CpuNative.kSampleFields;
    fields[at + CpuNative.kSamplePoints] = inputAddress(scratch);
    fields[at + CpuNative.kSampleRows] = rows;
    fields[at + CpuNative.kSampleDimension] = columns;
    fields[at + CpuNative.kSampleIsFloat] = isFloat ? 1 : 0;
    fields[at + CpuNative.kSampleIsOnDevice] = this instanceof DevicePoints ? 1 : 0;
  }
}
