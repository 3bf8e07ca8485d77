package dev.barrow.table;

import dev.barrow.internal.ByteReader;
import dev.barrow.internal.ByteWriter;
import java.io.Serializable;
import java.util.Arrays;

/** The lines of a text file on which a table's rows start, as runs of consecutive lines. */
final class Lines implements Serializable {
  private static final long serialVersionUID = 1L;

  static final Lines NONE = new Lines(new int[0], new long[0]);

  private final int[] firstRows;
  private final long[] firstLines;

  private Lines(int[] firstRows, long[] firstLines) {
    this.firstRows = firstRows;
    this.firstLines = firstLines;
  }

  static Lines of(int[] rows, long[] lines) {
    boolean isValid = rows.length == lines.length && rows.length > 0 && rows[0] == 0;
    for (int i = 1; i < rows.length; i++) {
      isValid &= rows[i] > rows[i - 1];
    }
    if (!isValid) {
      throw new IllegalArgumentException(
          "the rows must start at 0 and ascend, and each needs a line number");
    }
    return new Lines(rows.clone(), lines.clone());
  }

  void writeTo(ByteWriter out) {
    out.list(Arrays.stream(firstRows).boxed().toList(), out::int32)
        .list(Arrays.stream(firstLines).boxed().toList(), out::int64);
  }

  static Lines read(ByteReader in) {
    int[] rows = in.list(in::int32).stream().mapToInt(row -> row).toArray();
    long[] lines = in.list(in::int64).stream().mapToLong(line -> line).toArray();
    return rows.length == 0 ? NONE : of(rows, lines);
  }

  boolean isEmpty() {
    return firstRows.length == 0;
  }

  String locate(int row) {
    if (isEmpty()) {
      return "row " + (row + 1);
    }
    int found = Arrays.binarySearch(firstRows, row);
    int run = found >= 0 ? found : -found - 2;
    return "line " + (firstLines[run] + row - firstRows[run]);
  }
}
