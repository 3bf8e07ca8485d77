package dev.barrow.io;

import java.math.BigDecimal;

/**
 * Says what the 64 bits of a cell are while a file is read. A tag from 0 to {@link #MOST_DECIMALS}
 * is the number of decimals among those digits. So a cell keeps its spelling until its column's
 * kind is known, and everyday numbers fit in two or four bytes.
 */
final class Tag {
  static final byte WHOLE = 0;
  static final byte MOST_DECIMALS = 18;

  /** This plus a width is a whole number with leading zeros. */
  static final byte PADDED = 32;

  static final byte MISSING = -1;

  /** A code among the chunk's labels. */
  static final byte LABEL = -2;

  /** Microseconds since 1970. */
  static final byte TIME = -3;

  static final byte DOUBLE = -4;
  static final byte FLOAT = -5;

  private static final double[] POWERS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18
  };

  private Tag() {}

  static boolean isNumber(int tag) {
    return tag >= WHOLE || tag <= DOUBLE;
  }

  static boolean isWhole(int tag) {
    return tag == WHOLE || tag >= PADDED;
  }

  /** Digits with decimals are below 2^53, so the division rounds as parsing their text would. */
  static double valueOf(int tag, long bits) {
    if (tag >= WHOLE) {
      return (double) bits / POWERS[tag >= PADDED ? 0 : tag];
    }
    return tag == DOUBLE
        ? Double.longBitsToDouble(bits)
        : tag == FLOAT ? Float.intBitsToFloat((int) bits) : Double.NaN;
  }

  /** Spells digits as the file did. */
  static String spell(int tag, long digits, char decimalMark) {
    if (isWhole(tag)) {
      String text = Long.toString(digits);
      return tag == WHOLE ? text : "0".repeat(tag - PADDED - text.length()) + text;
    }
    return BigDecimal.valueOf(digits, tag).toPlainString().replace('.', decimalMark);
  }
}
