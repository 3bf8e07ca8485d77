package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import dev.barrow.internal.statistics.Bins;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A column of two divided tables as counts in cells. It does for those what rows do elsewhere. */
abstract class CountedColumn {
  private record Taken(BitSet cells, JunkSet set) {}

  private final int place;
  private final List<Tally> tallies;
  private final long[][] counts;
  private final List<Taken> taken = new ArrayList<>();
  private boolean isChanged;

  /** Takes each side's tally, and its count in each cell. */
  CountedColumn(int place, List<Tally> tallies, long[][] counts) {
    this.place = place;
    this.tallies = tallies;
    this.counts = counts;
  }

  /**
   * Tests the column, and offers the sets that could be junk. {@code sizes} are the sides' rows.
   */
  abstract ColumnProfile profile(int[][] cells, Bins presence, int[] sizes, JunkCandidates junk);

  /** Returns the cells of a candidate that {@link #profile} offered, or none to pass it over. */
  abstract BitSet cellsOf(Candidate candidate);

  abstract JunkSet setOf(JunkCandidates.Significant found, BitSet cells);

  /** Returns the rows without a value as bin 0, and the others as bin 1. */
  static Bins presenceOf(int place, List<Tally> tallies) {
    return new Bins(
        tallies.stream()
            .map(tally ->
                new int[] {
                  Bins.limited(tally.missing(place), tally.rest()),
                  Bins.limited(tally.rest() - tally.missing(place), tally.rest())
                })
            .toArray(int[][]::new));
  }

  final ColumnProfile profile(JunkCandidates junk) {
    return profileWithout(new BitSet(), junk);
  }

  private ColumnProfile profileWithout(BitSet gone, JunkCandidates junk) {
    int[][] cells = new int[2][counts[0].length];
    for (int each = 0; each < 2; each++) {
      int side = each;
      long rows = tallies.get(side).rest();
      Arrays.setAll(
          cells[side], cell -> gone.get(cell) ? 0 : Bins.limited(counts[side][cell], rows));
    }
    Bins presence = presenceOf(place, tallies);
    return profile(cells, presence, new int[] {presence.rows(0), presence.rows(1)}, junk);
  }

  /** Takes a set as junk, on the conditions that {@link JunkSearch} has for rows. */
  final void consider(JunkCandidates.Significant found) {
    Candidate candidate = found.candidate();
    BitSet cells = cellsOf(candidate);
    BitSet gone = new BitSet();
    taken.forEach(earlier -> gone.or(earlier.cells()));
    long[] own = counts[candidate.side()];
    long rows = cells.stream().mapToLong(cell -> own[cell]).sum();
    long fresh = cells.stream().filter(cell -> !gone.get(cell)).mapToLong(cell -> own[cell]).sum();
    if (!Junk.addsEnough(candidate, fresh, rows)) {
      return;
    }
    gone.or(cells);
    if (!candidate.isClear()) {
      isChanged =
          isChanged || JunkSearch.isStillChanged(profileWithout(gone, new JunkCandidates()));
      if (isChanged) {
        return;
      }
    }
    taken.removeIf(earlier ->
        earlier.set().rule().side() == candidate.side()
            && earlier.cells().stream().allMatch(cells::get));
    taken.add(new Taken(cells, setOf(found, cells)));
  }

  /** Returns the sets that were taken. */
  final List<JunkSet> sets() {
    return taken.stream().map(Taken::set).toList();
  }
}
