package dev.barrow.drift;

import dev.barrow.table.Column;
import dev.barrow.table.TimeColumn;
import java.util.List;

/**
 * Hashes that are equal for equal rows in any part of a divided table. Those of {@link RowHashes}
 * are quicker, but use codes that each part has its own of.
 */
final class RowKeys {
  private RowKeys() {}

  /** Returns the keys of some rows on the columns' current side. */
  static long[] of(List<SharedColumn> columns, int[] rows) {
    long[] keys = new long[rows.length];
    double[] scratch = new double[rows.length];
    for (SharedColumn column : columns) {
      if (column instanceof SharedNumbers || column instanceof SharedVectors) {
        column.mixInto(keys, 1, rows, scratch);
        continue;
      }
      for (int i = 0; i < rows.length; i++) {
        keys[i] = RowHashes.mixed(keys[i], keyOf(column.cells(1), rows[i]));
      }
    }
    return keys;
  }

  /** The 32 bits of a string's own hash would make millions of equal pairs in a billion rows. */
  private static long keyOf(Column cells, int row) {
    if (cells.isMissing(row)) {
      return 0;
    }
    if (cells instanceof TimeColumn times) {
      return RowHashes.mixed(1, times.epochMicros(row));
    }
    String text = cells.text(row);
    long key = 1;
    for (int i = 0; i < text.length(); i++) {
      key = RowHashes.mixed(key, text.charAt(i));
    }
    return key;
  }
}
