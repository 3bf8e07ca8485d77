package dev.barrow.table;

import java.io.Serializable;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Whole numbers from -1 up, in one, two or four bytes each. */
final class Codes implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte @Nullable [] bytes;
  private final short @Nullable [] shorts;
  private final int[] ints;
  private final int size;

  /** Every code lies from -1 to below {@code bound}. */
  Codes(int size, int bound, IntUnaryOperator codeOf) {
    this.size = size;
    bytes = bound <= Byte.MAX_VALUE ? new byte[size] : null;
    shorts = bytes == null && bound <= Short.MAX_VALUE ? new short[size] : null;
    ints = new int[bytes == null && shorts == null ? size : 0];
    for (int row = 0; row < size; row++) {
      int code = codeOf.applyAsInt(row);
      if (code < -1 || code >= bound) {
        throw new IllegalArgumentException(
            "the code at index " + row + " is " + code + ", but there are " + bound + " labels");
      }
      if (bytes != null) {
        bytes[row] = (byte) code;
      } else if (shorts != null) {
        shorts[row] = (short) code;
      } else {
        ints[row] = code;
      }
    }
  }

  int size() {
    return size;
  }

  int get(int row) {
    return bytes != null ? bytes[row] : shorts != null ? shorts[row] : ints[row];
  }
}
