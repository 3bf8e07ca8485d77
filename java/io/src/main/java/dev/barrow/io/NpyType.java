package dev.barrow.io;

import java.nio.ByteBuffer;
import java.util.Locale;

/** A NumPy dtype, named by its kind and its bytes. */
enum NpyType {
  F2,
  F4,
  F8,
  I1,
  I2,
  I4,
  I8,
  U1,
  U2,
  U4,
  U8,
  B1;

  final int bytes = name().charAt(1) - '0';

  static NpyType of(String code) {
    return valueOf(code.toUpperCase(Locale.ROOT));
  }

  /** Returns the element at an index. */
  double get(ByteBuffer data, int i) {
    return switch (this) {
      case F8 -> data.getDouble(8 * i);
      case F4 -> data.getFloat(4 * i);
      case F2 -> Float.float16ToFloat(data.getShort(2 * i));
      case I8 -> (double) data.getLong(8 * i);
      case I4 -> data.getInt(4 * i);
      case I2 -> data.getShort(2 * i);
      case I1 -> data.get(i);
      case U8 -> unsigned(data.getLong(8 * i));
      case U4 -> (double) Integer.toUnsignedLong(data.getInt(4 * i));
      case U2 -> data.getChar(2 * i);
      case U1, B1 -> Byte.toUnsignedInt(data.get(i));
    };
  }

  static double unsigned(long bits) {
    return (double) (bits >>> 11) * 2048 + (double) (bits & 2047);
  }
}
