package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import dev.barrow.drift.JunkCandidates.Search;
import dev.barrow.internal.statistics.Hypergeometric;
import dev.barrow.internal.statistics.Tails;
import java.util.List;

/** Offers the copies of one whole row that only the current table has, such as a blank image. */
final class RepeatedRows {
  private RepeatedRows() {}

  static void offerTo(JunkCandidates junk, RowHashes hashes, Split split) {
    int fewest = JunkCandidates.fewestRows(split.size(1), split.size(0));
    List<RowHashes.Group> groups = hashes.groups(fewest);
    junk.count(Search.COMBINATION, groups.size());
    List<RowHashes.Group> unknown =
        groups.stream().filter(group -> group.referenceRows() == 0).toList();
    if (unknown.stream().mapToLong(RowHashes.Group::currentRows).sum()
        > Tails.MOST_JUNK * split.size(1)) {
      return;
    }
    for (RowHashes.Group group : unknown) {
      // Counting the unseen groups as tests would weaken every other search of their family.
      double logP =
          Hypergeometric.logAtLeast(group.currentRows(), 0, split.size(1), split.size(0))
              + Math.log1p((double) hashes.unseenGroups(fewest));
      junk.offer(
          new Candidate(
              Search.COMBINATION,
              logP,
              // No score can place the edge of such a set better than its own values do.
              Double.NEGATIVE_INFINITY,
              1,
              false,
              List.of(),
              () ->
                  new int[][] {
                    {}, split.where((side, row) -> hashes.isIn(group, side, row)).rows(1)
                  },
              rows -> wording(rows.length, 0),
              new Criterion.Copies(RepeatedRows::wording)));
    }
  }

  private static Finding.Wording wording(long rows, long otherRows) {
    String rest =
        otherRows == 0 ? "no row of the reference has" : "the reference " + Junk.hasIn(otherRows);
    return Junk.wording(
        "junk: one repeated row",
        1,
        rows,
        otherRows,
        Words.rowsHave(rows, 1) + " the very same values, which " + rest + ".");
  }
}
