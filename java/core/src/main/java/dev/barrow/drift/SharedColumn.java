package dev.barrow.drift;

import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.Kind;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.TimeColumn;
import java.util.List;

/** A column that both tables have. Of this class itself, only the missing share is compared. */
class SharedColumn {
  private final int place;
  private final Kind kind;
  private final List<Column> sides;

  SharedColumn(int place, Kind kind, Column reference, Column current) {
    this.place = place;
    this.kind = kind;
    this.sides = List.of(reference, current);
  }

  /** Returns this column with some rows of its {@link #cells}. */
  SharedColumn withCells(Column reference, Column current) {
    return new SharedColumn(place, kind, reference, current);
  }

  /** Returns its place among the shared columns. */
  final int place() {
    return place;
  }

  final Kind kind() {
    return kind;
  }

  final Column cells(int side) {
    return sides.get(side);
  }

  final String name() {
    return sides.get(0).name();
  }

  /** Returns the name as it stands in a sentence. */
  final String shown() {
    return Words.column(name());
  }

  final Finding.Subject subject() {
    return new Finding.Subject(name(), place);
  }

  final boolean isMissing(int side, int row) {
    return cells(side).isMissing(row);
  }

  /** Returns the rows whose cell is there but cannot be a value. */
  int[] invalidRows(int side) {
    return new int[0];
  }

  /**
   * Mixes some rows' cells into their hashes. Equal cells add the same within a table, and if the
   * column is comparable, in both tables. {@code keys} is scratch space of the rows' length.
   */
  void mixInto(long[] hashes, int side, int[] rows, double[] keys) {
    Column cells = cells(side);
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      keys[i] =
          switch (cells) {
            case CategoryColumn text -> text.code(row);
            case TimeColumn times -> (double) times.epochMicros(row);
            case NumberColumn numbers when !(Math.abs(numbers.get(row)) >= 0x1p53) ->
                numbers.get(row);
            default -> cells.text(row).hashCode();
          };
    }
    RowHashes.mix(hashes, keys);
  }

  /** Summarises and tests the column on some rows, and offers the sets that could be junk. */
  ColumnProfile profile(Split split, JunkCandidates junk, ComparisonOptions options) {
    return new ColumnProfile(this, split.presence(new int[] {-1, -1}, this::isMissing));
  }
}
