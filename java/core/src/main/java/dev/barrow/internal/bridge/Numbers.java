package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Objects;

/**
 * A row-major table of floats or doubles in a Java array, or in a direct buffer that is borrowed.
 */
public final class Numbers extends Points {
  private final Buffer buffer;
  private final HostArray array;

  private Numbers(Buffer buffer, int columns) {
    super(rowsIn(buffer.limit(), columns), columns, buffer instanceof FloatBuffer);
    this.buffer = buffer;
    this.array = new HostArray(buffer);
  }

  @Override
  long inputAddress(Scratch scratch) {
    return scratch.input(array);
  }

  @Override
  long outputAddress(Scratch scratch) {
    return scratch.output(array);
  }

  public static Numbers copyOf(double[][] rows) {
    int columns = rows.length == 0 ? 0 : rows[0].length;
    double[] copy = Heap.doubles((long) rows.length * columns);
    for (int row = 0; row < rows.length; row++) {
      if (rows[row].length != columns) {
        throw new IllegalArgumentException(
            String.format(
                "the row at index %d has %d columns, but the first has %d",
                row, rows[row].length, columns));
      }
      System.arraycopy(rows[row], 0, copy, row * columns, columns);
    }
    return new Numbers(DoubleBuffer.wrap(copy), columns);
  }

  public static Numbers copyOf(double[] values, int columns) {
    Heap.requireCrossable(values.length, Double.BYTES);
    return new Numbers(DoubleBuffer.wrap(Heap.allocate(values::clone)), columns);
  }

  public static Numbers copyOf(float[] values, int columns) {
    Heap.requireCrossable(values.length, Float.BYTES);
    return new Numbers(FloatBuffer.wrap(Heap.allocate(values::clone)), columns);
  }

  /** Takes a buffer that wraps a whole array, which nothing may change afterwards. */
  public static Numbers adopt(Buffer array, int columns) {
    return new Numbers(array, columns);
  }

  /** Returns finite values in rising order, with 0 for −0. The native sort is vectorised. */
  public static double[] sorted(double[] values) {
    double[] copy = new double[values.length];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = values[i] + 0.0;
    }
    return sortInPlace(copy);
  }

  /** Like {@link #sorted}, without a copy, for values among which there is no −0. */
  public static double[] sortInPlace(double[] values) {
    NativeLibrary.require();
    Statuses.check(message -> CpuNative.sortNumbers(values.length, values, message));
    return values;
  }

  public static Numbers zeros(int rows, int columns, boolean isFloat) {
    long count = (long) rows * columns;
    return new Numbers(
        isFloat ? FloatBuffer.wrap(Heap.floats(count)) : DoubleBuffer.wrap(Heap.doubles(count)),
        columns);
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
    if (numbers.array.lastingAddress() % (numbers.isFloat() ? Float.BYTES : Double.BYTES) != 0) {
      throw new IllegalArgumentException("a borrowed buffer must be aligned to its elements");
    }
    return numbers;
  }

  /** Throws unless every number is finite and at least {@code least}. */
  private Numbers require(double least, String noun, String rule) {
    int invalid = firstInvalid(least);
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

  private int firstInvalid(double least) {
    if (!buffer.isDirect()) {
      return buffer instanceof FloatBuffer floats
          ? firstInvalid(floats.array(), (float) Math.max(least, -Float.MAX_VALUE))
          : firstInvalid(((DoubleBuffer) buffer).array(), least);
    }
    try {
      return CpuNative.findInvalid(
          array.lastingAddress(), buffer.limit(), isFloat() ? 1 : 0, least);
    } finally {
      Reference.reachabilityFence(buffer);
    }
  }

  private static int firstInvalid(double[] values, double least) {
    // Coordinates have no lower limit, and one comparison is twice as quick as two.
    boolean isSigned = least == -Double.MAX_VALUE;
    for (int i = 0; i < values.length; i++) {
      if (!(Math.abs(values[i]) <= Double.MAX_VALUE && (isSigned || values[i] >= least))) {
        return i;
      }
    }
    return -1;
  }

  private static int firstInvalid(float[] values, float least) {
    for (int i = 0; i < values.length; i++) {
      if (!(values[i] >= least && values[i] <= Float.MAX_VALUE)) {
        return i;
      }
    }
    return -1;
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
      copyTo(chosen, from, i * width, width);
    }
    return chosen;
  }

  /** The target has the same type. */
  private void copyTo(Numbers target, int from, int to, int count) {
    if (buffer instanceof FloatBuffer floats) {
      floats.get(from, ((FloatBuffer) target.buffer).array(), to, count);
    } else {
      ((DoubleBuffer) buffer).get(from, ((DoubleBuffer) target.buffer).array(), to, count);
    }
  }

  public double[] toArray() {
    double[] values = Heap.allocate(() -> new double[buffer.limit()]);
    widenInto(values, 0);
    return values;
  }

  /** Returns these rows and then the others, as doubles. */
  public Numbers followedBy(Numbers others) {
    double[] both = Heap.doubles((long) buffer.limit() + others.buffer.limit());
    widenInto(both, 0);
    others.widenInto(both, buffer.limit());
    return new Numbers(DoubleBuffer.wrap(both), columns());
  }

  private void widenInto(double[] values, int begin) {
    if (buffer instanceof FloatBuffer floats) {
      for (int i = 0; i < floats.limit(); i++) {
        values[begin + i] = floats.get(i);
      }
    } else {
      ((DoubleBuffer) buffer).get(0, values, begin, buffer.limit());
    }
  }

  Numbers copy() {
    Numbers copy = zeros(rows(), columns(), isFloat());
    copyTo(copy, 0, 0, buffer.limit());
    return copy;
  }
}
