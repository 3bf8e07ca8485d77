package dev.barrow.io;

import dev.barrow.table.CategoryColumn;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.VectorColumn;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The array in which a column keeps NumPy's elements. Only one of its three is in use. */
final class NpyNumbers {
  private final NpyType type;
  private final float[] floats;
  private final double[] doubles;
  private final long[] wholes;

  /** Vectors cannot keep all the digits of 64-bit integers. */
  NpyNumbers(NpyType type, int size, boolean keepsDigits) {
    this.type = type;
    boolean isFloat = type == NpyType.F2 || type == NpyType.F4;
    boolean isLong = keepsDigits && (type == NpyType.I8 || type == NpyType.U8);
    floats = new float[isFloat ? size : 0];
    wholes = new long[isLong ? size : 0];
    doubles = new double[isFloat || isLong ? 0 : size];
  }

  /** Copies {@code count} elements, which are {@code step} apart there and {@code stride} here. */
  void copy(ByteBuffer data, int from, int step, int count, int to, int stride) {
    if (step == 1 && stride == 1 && type == NpyType.F4) {
      data.asFloatBuffer().get(from, floats, to, count);
    } else if (step == 1 && stride == 1 && type == NpyType.F8) {
      data.asDoubleBuffer().get(from, doubles, to, count);
    } else if (floats.length > 0) {
      for (int i = 0; i < count; i++) {
        floats[to + i * stride] = (float) type.get(data, from + i * step);
      }
    } else if (wholes.length > 0) {
      for (int i = 0; i < count; i++) {
        wholes[to + i * stride] = data.getLong(Long.BYTES * (from + i * step));
      }
    } else {
      for (int i = 0; i < count; i++) {
        doubles[to + i * stride] = type.get(data, from + i * step);
      }
    }
  }

  NumberColumn toColumn(String name) {
    if (wholes.length == 0) {
      return floats.length > 0 ? NumberColumn.wrap(name, floats) : NumberColumn.wrap(name, doubles);
    }
    boolean isUnsigned = type == NpyType.U8;
    if (Arrays.stream(wholes)
        .noneMatch(whole -> isUnsigned ? whole < 0 : whole == NumberColumn.MISSING_WHOLE)) {
      return NumberColumn.wrap(name, wholes);
    }
    return NumberColumn.wrap(
        name,
        Arrays.stream(wholes)
            .mapToDouble(whole -> isUnsigned ? NpyType.unsigned(whole) : (double) whole)
            .toArray());
  }

  CategoryColumn toCategories(String name) {
    return type == NpyType.U8
        ? CategoryColumn.of(
            name, Arrays.stream(wholes).mapToObj(Long::toUnsignedString).toArray(String[]::new))
        : toColumn(name).asCategories();
  }

  VectorColumn toVectors(String name, int dimension) {
    return floats.length > 0
        ? VectorColumn.wrap(name, floats, dimension)
        : VectorColumn.wrap(name, doubles, dimension);
  }
}
