package dev.barrow.drift;

import dev.barrow.internal.statistics.Bins;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.Kind;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.TimeColumn;
import java.util.List;

/** A column that both tables have. Of this class itself, only the missing share is compared. */
class SharedColumn {
  private final int place;
  private final FittedColumn fitted;
  private final List<Column> sides;

  /** {@code reference} has the fitted column's cells in the form in which they are compared. */
  SharedColumn(int place, FittedColumn fitted, Column reference, Column current) {
    this.place = place;
    this.fitted = fitted;
    this.sides = List.of(reference, current);
  }

  /** Returns this column with some rows of its {@link #cells}. */
  SharedColumn withCells(FittedColumn reference, Column current) {
    return new SharedColumn(place, reference, reference.given(), current);
  }

  /** Returns this column with other cells on the current side, which are read in the same way. */
  SharedColumn withCurrent(Column given) {
    return withCells(fitted, given);
  }

  final FittedColumn fitted() {
    return fitted;
  }

  /** Returns what the hashes of the reference's cells depend on, beside those cells. */
  Object hashing() {
    return getClass();
  }

  /** Returns its place among the shared columns. */
  final int place() {
    return place;
  }

  final Kind kind() {
    return fitted.kind();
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
    return new ColumnProfile(this, presence(split));
  }

  /** Returns the rows without a value as bin 0, and the others as bin 1. */
  final Bins presence(Split split) {
    if (split.isWeighted()) {
      return split.binned(2, (side, row) -> isMissing(side, row) ? 0 : 1);
    }
    int[][] counts = new int[2][];
    for (int side = 0; side < 2; side++) {
      int missing =
          side == 0 && hasAll(0, split) ? fitted.missingCount() : missingAmong(side, split);
      counts[side] = new int[] {missing, split.size(side) - missing};
    }
    return new Bins(counts);
  }

  /** Like {@link #presence(Split)}, but it reads no cell if every row is known to have a value. */
  final Bins presence(Split split, int referenceValues, int currentValues) {
    return !split.isWeighted() && referenceValues + currentValues == split.size()
        ? new Bins(new int[][] {{0, referenceValues}, {0, currentValues}})
        : presence(split);
  }

  private int missingAmong(int side, Split split) {
    Column cells = cells(side);
    int missing = 0;
    for (int row : split.rows(side)) {
      missing += cells.isMissing(row) ? 1 : 0;
    }
    return missing;
  }

  /** Returns whether a split has all the rows of one side. */
  final boolean hasAll(int side, Split split) {
    return split.size(side) == cells(side).size();
  }
}
