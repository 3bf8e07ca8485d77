package dev.barrow;

import dev.barrow.internal.bridge.Heap;
import java.nio.ByteBuffer;

/**
 * A sample as bytes that give exactly the same sample back. The layout is part of the stored format
 * in docs/formats.md.
 */
final class SampleBytes {
  private static final int HEADER_BYTES = 10;

  private SampleBytes() {}

  /** Returns the bytes. */
  static byte[] of(Sample sample) {
    double[] values = sample.toArray();
    double[] weights = sample.rows().weights().given();
    long size =
        lengthOf(sample.size(), sample.dimension(), sample.rows().isFloat(), sample.isWeighted());
    if (size > Integer.MAX_VALUE - (1 << 20)) {
      throw new InsufficientMemoryException("a stored sample and its weights take at most 2 GiB");
    }
    ByteBuffer bytes = ByteBuffer.wrap(Heap.allocate(() -> new byte[(int) size]));
    bytes.putInt(sample.size()).putInt(sample.dimension());
    bytes.put((byte) (sample.rows().isFloat() ? 1 : 0)).put((byte) (sample.isWeighted() ? 1 : 0));
    for (double value : values) {
      if (sample.rows().isFloat()) {
        bytes.putFloat((float) value);
      } else {
        bytes.putDouble(value);
      }
    }
    bytes.asDoubleBuffer().put(weights);
    return bytes.array();
  }

  private static long lengthOf(long rows, long columns, boolean isFloat, boolean isWeighted) {
    return HEADER_BYTES
        + rows
            * (columns * (isFloat ? Float.BYTES : Double.BYTES) + (isWeighted ? Double.BYTES : 0));
  }

  /** Reads a sample that takes all the remaining bytes. */
  static Sample read(ByteBuffer bytes) {
    int length = bytes.remaining();
    if (length < HEADER_BYTES) {
      throw new IllegalArgumentException(length + " bytes do not hold a sample");
    }
    int rows = bytes.getInt();
    int columns = bytes.getInt();
    boolean isFloat = bytes.get() != 0;
    boolean isWeighted = bytes.get() != 0;
    if (rows < 1
        || columns < 1
        || (long) rows * columns > length
        || lengthOf(rows, columns, isFloat, isWeighted) != length) {
      throw new IllegalArgumentException(
          length + " bytes do not hold " + rows + " rows of " + columns);
    }
    float[] floats = new float[isFloat ? rows * columns : 0];
    double[] doubles = new double[isFloat ? 0 : rows * columns];
    double[] weights = new double[isWeighted ? rows : 0];
    bytes.asFloatBuffer().get(floats);
    bytes.asDoubleBuffer().get(doubles);
    bytes.position(bytes.limit() - weights.length * Double.BYTES).asDoubleBuffer().get(weights);
    Sample sample = isFloat ? Sample.of(floats, columns) : Sample.of(doubles, columns);
    return isWeighted ? sample.withWeights(weights) : sample;
  }
}
