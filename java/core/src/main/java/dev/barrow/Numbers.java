package dev.barrow;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.Buffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;

/** A row-major table of floats or doubles in native memory. */
final class Numbers {
  private static final int MOST_ROWS = 1 << 28;

  private final Buffer buffer;
  private final long address;
  private final int rows;
  private final int columns;

  private Numbers(Buffer buffer, int columns) {
    this.rows = rowsIn(buffer.limit(), columns);
    this.columns = columns;
    this.buffer = buffer;
    this.address = NativeMemory.addressOf(buffer);
  }

  static int rowsIn(long count, int columns) {
    if (count == 0) {
      throw new IllegalArgumentException("the data is empty: it needs a row and a column");
    }
    if (columns < 1 || count % columns != 0) {
      throw new IllegalArgumentException(count + " numbers do not fill rows of " + columns);
    }
    if (count / columns > MOST_ROWS) {
      throw new IllegalArgumentException(count / columns + " rows are more than " + MOST_ROWS);
    }
    return (int) (count / columns);
  }

  static Numbers copyOf(double[][] rows) {
    int columns = rows.length == 0 ? 0 : rows[0].length;
    DoubleBuffer copy =
        NativeMemory.allocate((long) rows.length * columns, Double.BYTES).asDoubleBuffer();
    for (int row = 0; row < rows.length; row++) {
      if (rows[row].length != columns) {
        throw new IllegalArgumentException(
            String.format(
                "the row at index %d has %d columns, but the first has %d",
                row, rows[row].length, columns));
      }
      copy.put(row * columns, rows[row]);
    }
    return new Numbers(copy, columns);
  }

  static Numbers copyOf(double[] values, int columns) {
    return new Numbers(
        NativeMemory.allocate(values.length, Double.BYTES).asDoubleBuffer().put(0, values),
        columns);
  }

  static Numbers copyOf(float[] values, int columns) {
    return new Numbers(
        NativeMemory.allocate(values.length, Float.BYTES).asFloatBuffer().put(0, values), columns);
  }

  static Numbers borrow(Buffer buffer, ByteOrder order, int columns) {
    if (!buffer.isDirect() || order != ByteOrder.nativeOrder()) {
      throw new IllegalArgumentException("a borrowed buffer must be direct, in native byte order");
    }
    Numbers numbers = new Numbers(buffer.slice(), columns);
    if (numbers.address % (numbers.isFloat() ? Float.BYTES : Double.BYTES) != 0) {
      throw new IllegalArgumentException("a borrowed buffer must be aligned to its elements");
    }
    return numbers;
  }

  /** Returns the row-major index of the first number that is below {@code least} or not finite. */
  private int firstInvalid(double least) {
    int count = buffer.limit();
    if (buffer instanceof FloatBuffer floats) {
      for (int i = 0; i < count; i++) {
        if (!(floats.get(i) >= least && floats.get(i) <= Float.MAX_VALUE)) {
          return i;
        }
      }
      return -1;
    }
    DoubleBuffer doubles = (DoubleBuffer) buffer;
    for (int i = 0; i < count; i++) {
      if (!(doubles.get(i) >= least && doubles.get(i) <= Double.MAX_VALUE)) {
        return i;
      }
    }
    return -1;
  }

  /** Throws unless every number is finite and at least {@code least}. */
  private Numbers require(double least, String noun, String rule) {
    int invalid = firstInvalid(least);
    if (invalid >= 0) {
      int row = invalid / columns;
      int column = invalid % columns;
      throw new IllegalArgumentException(
          String.format(
              "the %s at index %s is %s, but must be %s",
              noun, columns == 1 ? row : "[" + row + "][" + column + "]", get(row, column), rule));
    }
    return this;
  }

  Numbers requireFinite(String noun) {
    return require(-Double.MAX_VALUE, noun, "finite");
  }

  Numbers requireNonNegative(String noun) {
    return require(0, noun, "finite and not negative");
  }

  double get(int row, int column) {
    int index = row * columns + column;
    return buffer instanceof FloatBuffer floats
        ? floats.get(index)
        : ((DoubleBuffer) buffer).get(index);
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  boolean isFloat() {
    return buffer instanceof FloatBuffer;
  }

  Numbers copy() {
    int count = buffer.limit();
    return new Numbers(
        buffer instanceof FloatBuffer floats
            ? NativeMemory.allocate(count, Float.BYTES).asFloatBuffer().put(0, floats, 0, count)
            : NativeMemory.allocate(count, Double.BYTES)
                .asDoubleBuffer()
                .put(0, (DoubleBuffer) buffer, 0, count),
        columns);
  }

  long address() {
    return address;
  }

  /** Writes these numbers as the points of the {@code index}th of a native call's samples. */
  void describe(long[] fields, int index) {
    int at = index * CpuNative.kSampleFields;
    fields[at + CpuNative.kSamplePoints] = address;
    fields[at + CpuNative.kSampleRows] = rows;
    fields[at + CpuNative.kSampleDimension] = columns;
    fields[at + CpuNative.kSampleIsFloat] = isFloat() ? 1 : 0;
  }
}
