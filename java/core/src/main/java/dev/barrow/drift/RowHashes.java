package dev.barrow.drift;

import dev.barrow.internal.Lazy;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.statistics.SortedSides;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/** A hash of each row, to find the rows that are equal within a table or between the two. */
final class RowHashes {
  /** The hashes of one table's rows. They are immutable, so a reference's can be used again. */
  static final class OfTable {
    private final List<Object> hashing;

    /** Of the comparable columns, by row, and then those of the rows with mass, rising. */
    private final double[] ofValues;

    private final double[] rising;

    /** Of all shared columns. These are not comparable between the tables. */
    private final double[] ofCells;

    private final Supplier<Integer> copies;

    OfTable(List<SharedColumn> columns, int side, int size, int[] rows, Run run) {
      hashing = hashingOf(columns);
      boolean hasOnlyValues = columns.stream().allMatch(column -> column.kind().isComparable());
      ofValues = new double[size];
      ofCells = hasOnlyValues ? ofValues : new double[size];
      run.forEach(
          Math.ceilDiv(rows.length, Split.BLOCK),
          block ->
              hash(
                  columns,
                  side,
                  Arrays.copyOfRange(
                      rows,
                      block * Split.BLOCK,
                      Math.min(rows.length, (block + 1) * Split.BLOCK))));
      rising = risingOf(ofValues, rows);
      copies = new Lazy<>(() -> copiesIn(hasOnlyValues ? rising : risingOf(ofCells, rows)));
    }

    private static List<Object> hashingOf(List<SharedColumn> columns) {
      return columns.stream().<Object>map(each -> List.of(each.fitted(), each.hashing())).toList();
    }

    /** Returns whether the reference's rows have these hashes in some shared columns. */
    boolean isOf(List<SharedColumn> columns) {
      return hashing.equals(hashingOf(columns));
    }

    private void hash(List<SharedColumn> columns, int side, int[] rows) {
      long[] hashes = new long[rows.length];
      double[] keys = new double[rows.length];
      for (boolean isComparable : new boolean[] {true, false}) {
        for (SharedColumn column : columns) {
          if (column.kind().isComparable() == isComparable) {
            column.mixInto(hashes, side, rows, keys);
          }
        }
        store(hashes, rows, isComparable ? ofValues : ofCells);
      }
    }
  }

  private final OfTable[] tables;
  private final SortedSides sorted;

  /** {@code all} has both tables' rows with mass. */
  RowHashes(Alignment alignment, Split all, Run run) {
    List<SharedColumn> columns = alignment.shared();
    tables =
        new OfTable[] {
          alignment.reference().hashesIn(columns, run),
          new OfTable(columns, 1, alignment.given(1).size(), all.rows(1), run)
        };
    sorted = SortedSides.ofRising(tables[0].rising, tables[1].rising);
  }

  /** As a whole number of 53 bits, a hash can go through the sort for doubles. */
  private static void store(long[] hashes, int[] rows, double[] byRow) {
    for (int i = 0; i < rows.length; i++) {
      byRow[rows[i]] = (double) (mixed(hashes[i], 0) >>> 11);
    }
  }

  /** Mixes one key into each hash. */
  static void mix(long[] hashes, double[] keys) {
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = mixed(hashes[i], Double.doubleToLongBits(keys[i]));
    }
  }

  /** Mixes all the keys into one hash. */
  static long mixed(long hash, double[] keys) {
    long result = hash;
    for (double key : keys) {
      result = mixed(result, Double.doubleToLongBits(key));
    }
    return result;
  }

  static long mixed(long hash, long key) {
    long bits = (hash ^ key ^ (key >>> 32)) * 0x9e3779b97f4a7c15L + 0x2545f4914f6cdd1dL;
    return bits ^ (bits >>> 29);
  }

  private static double[] risingOf(double[] hashes, int[] rows) {
    double[] chosen = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      chosen[i] = hashes[rows[i]];
    }
    return Numbers.sortInPlace(chosen);
  }

  private double hashOf(int side, int row) {
    return tables[side].ofValues[row];
  }

  /** Returns whether the other table has a row with the same values. */
  boolean isInBoth(int side, int row) {
    return sorted.countWithin(1 - side, hashOf(side, row), hashOf(side, row)) > 0;
  }

  /** Returns whether both tables have the same rows of values, in any order. */
  boolean areTablesEqual() {
    return Arrays.equals(tables[0].rising, tables[1].rising);
  }

  /** Returns how many of some rows repeat an earlier one in every cell. */
  int copiesAmong(int side, int[] rows) {
    OfTable table = tables[side];
    return rows.length == table.rising.length
        ? table.copies.get()
        : copiesIn(risingOf(table.ofCells, rows));
  }

  private static int copiesIn(double[] rising) {
    int copies = 0;
    for (int i = 1; i < rising.length; i++) {
      copies += rising[i] == rising[i - 1] ? 1 : 0;
    }
    return copies;
  }

  /** The rows that have the same values. */
  record Group(double hash, int referenceRows, int currentRows) {}

  /** Returns the groups that have at least so many of the current table's rows. */
  List<Group> groups(int fewest) {
    double[] rising = tables[1].rising;
    List<Group> groups = new ArrayList<>();
    for (int begin = 0; begin + fewest <= rising.length; begin++) {
      double hash = rising[begin];
      if (rising[begin + fewest - 1] == hash) {
        int count = sorted.countWithin(1, hash, hash);
        groups.add(new Group(hash, sorted.countWithin(0, hash, hash), count));
        begin += count - 1;
      }
    }
    return groups;
  }

  /** See {@link SortedSides#unseenTies}. */
  long unseenGroups(int fewest) {
    return sorted.unseenTies(fewest);
  }

  boolean isIn(Group group, int side, int row) {
    return hashOf(side, row) == group.hash();
  }

  /** Returns how many rows of its own table have a row's values. */
  int multiplicity(int side, int row) {
    return sorted.countWithin(side, hashOf(side, row), hashOf(side, row));
  }

  /** Marks the rows that repeat an earlier one in every cell. */
  BitSet markCopies(int side, int[] rows) {
    double[] rising = risingOf(tables[side].ofCells, rows);
    BitSet seen = new BitSet();
    BitSet copies = new BitSet();
    for (int row : rows) {
      int place = Arrays.binarySearch(rising, tables[side].ofCells[row]);
      copies.set(row, seen.get(place));
      seen.set(place);
    }
    return copies;
  }
}
