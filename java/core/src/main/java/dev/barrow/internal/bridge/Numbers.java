package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Objects;

/** A row-major table of floats or doubles in native memory. */
public final class Numbers extends Points {
  private final Buffer buffer;

  private Numbers(Buffer buffer, int columns) {
    super(
        NativeMemory.addressOf(buffer),
        rowsIn(buffer.limit(), columns),
        columns,
        buffer instanceof FloatBuffer);
    this.buffer = buffer;
  }

  public static Numbers copyOf(double[][] rows) {
    int columns = rows.length == 0 ? 0 : rows[0].length;
    DoubleBuffer copy = NativeMemory.doubles((long) rows.length * columns);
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

  public static Numbers copyOf(double[] values, int columns) {
    return new Numbers(NativeMemory.doubles(values.length).put(0, values), columns);
  }

  public static Numbers copyOf(float[] values, int columns) {
    return new Numbers(
        NativeMemory.allocate(values.length, Float.BYTES).asFloatBuffer().put(0, values), columns);
  }

  /** Returns finite values in rising order, with 0 for −0. The native sort is vectorised. */
  public static double[] sorted(double[] values) {
    double[] copy = new double[values.length];
    Arrays.setAll(copy, i -> values[i] + 0.0);
    Statuses.check(message -> CpuNative.sortNumbers(copy.length, copy, message));
    return copy;
  }

  public static Numbers zeros(int rows, int columns, boolean isFloat) {
    ByteBuffer bytes =
        NativeMemory.allocate((long) rows * columns, isFloat ? Float.BYTES : Double.BYTES);
    return new Numbers(isFloat ? bytes.asFloatBuffer() : bytes.asDoubleBuffer(), columns);
  }

  public static Numbers borrowRow(Buffer buffer) {
    if (!(buffer instanceof FloatBuffer || buffer instanceof DoubleBuffer)) {
      throw new IllegalArgumentException("a borrowed buffer must hold floats or doubles");
    }
    return borrow(
        buffer,
        buffer instanceof FloatBuffer floats ? floats.order() : ((DoubleBuffer) buffer).order(),
        buffer.remaining());
  }

  public static Numbers borrow(Buffer buffer, ByteOrder order, int columns) {
    if (!buffer.isDirect() || order != ByteOrder.nativeOrder()) {
      throw new IllegalArgumentException("a borrowed buffer must be direct, in native byte order");
    }
    Numbers numbers = new Numbers(buffer.slice(), columns);
    if (numbers.address() % (numbers.isFloat() ? Float.BYTES : Double.BYTES) != 0) {
      throw new IllegalArgumentException("a borrowed buffer must be aligned to its elements");
    }
    return numbers;
  }

  /** Throws unless every number is finite and at least {@code least}. */
  private Numbers require(double least, String noun, String rule) {
    int invalid;
    try {
      invalid = CpuNative.findInvalid(address(), buffer.limit(), isFloat() ? 1 : 0, least);
    } finally {
      Reference.reachabilityFence(buffer);
    }
    if (invalid >= 0) {
      int row = invalid / columns();
      int column = invalid % columns();
      throw new IllegalArgumentException(
          String.format(
              "the %s at index %s is %s, but must be %s",
              noun,
              columns() == 1 ? row : "[" + row + "][" + column + "]",
              get(row, column),
              rule));
    }
    return this;
  }

  @Override
  public void requireFinite(String noun) {
    require(-Double.MAX_VALUE, noun, "finite");
  }

  public Numbers requireNonNegative(String noun) {
    return require(0, noun, "finite and not negative");
  }

  @Override
  public double get(int row, int column) {
    int index = row * columns() + column;
    return buffer instanceof FloatBuffer floats
        ? floats.get(index)
        : ((DoubleBuffer) buffer).get(index);
  }

  public double[] row(int row) {
    double[] values = new double[columns()];
    for (int column = 0; column < values.length; column++) {
      values[column] = get(row, column);
    }
    return values;
  }

  public Numbers select(int[] rows) {
    int width = columns();
    Numbers chosen = zeros(rows.length, width, isFloat());
    for (int i = 0; i < rows.length; i++) {
      int from = Objects.checkIndex(rows[i], rows()) * width;
      if (buffer instanceof FloatBuffer floats) {
        ((FloatBuffer) chosen.buffer).put(i * width, floats, from, width);
      } else {
        ((DoubleBuffer) chosen.buffer).put(i * width, (DoubleBuffer) buffer, from, width);
      }
    }
    return chosen;
  }

  public double[] toArray() {
    double[] values = Batch.results(() -> new double[buffer.limit()]);
    if (buffer instanceof FloatBuffer floats) {
      Arrays.setAll(values, floats::get);
    } else {
      ((DoubleBuffer) buffer).get(0, values);
    }
    return values;
  }

  Numbers copy() {
    int count = buffer.limit();
    return new Numbers(
        buffer instanceof FloatBuffer floats
            ? NativeMemory.allocate(count, Float.BYTES).asFloatBuffer().put(0, floats, 0, count)
            : NativeMemory.doubles(count).put(0, (DoubleBuffer) buffer, 0, count),
        columns());
  }
}
