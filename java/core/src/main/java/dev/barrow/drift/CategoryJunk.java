package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import dev.barrow.drift.JunkCandidates.Search;
import dev.barrow.internal.Indices;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.internal.statistics.Hypergeometric;
import dev.barrow.internal.statistics.Tails;
import dev.barrow.table.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Offers the sets of a column of categories that could be junk: a label that only the current table
 * has, and its rare new categories together. A label that has vanished is a change.
 */
final class CategoryJunk {
  private final SharedCategories column;
  private final Split split;
  private final int currentRows;
  private final Bins bins;

  /** The bins count the rows of a table with so many, of which the split may be a sample. */
  CategoryJunk(SharedCategories column, Split split, int currentRows, Bins bins) {
    this.column = column;
    this.split = split;
    this.currentRows = currentRows;
    this.bins = bins;
  }

  void offerTo(JunkCandidates junk) {
    if (!bins.hasBothSides()) {
      return;
    }
    int fewest = JunkCandidates.fewestRows(bins.rows(1), bins.rows(0));
    List<int[]> sets = new ArrayList<>();
    IntStream.range(0, bins.size())
        .filter(level -> bins.count(level) >= fewest)
        .forEach(level -> sets.add(new int[] {level}));
    sets.add(
        Indices.where(bins.size(), level -> bins.count(level) > 0 && bins.count(level) < fewest));
    junk.count(Search.LABEL, sets.size());
    List<int[]> oneSided =
        sets.stream()
            .filter(levels ->
                countOf(1, levels) >= fewest
                    && JunkCandidates.isOneSided(
                        countOf(1, levels), countOf(0, levels), bins.rows(1), bins.rows(0)))
            .toList();
    if (oneSided.stream().mapToLong(levels -> countOf(1, levels)).sum()
        <= Tails.MOST_JUNK * currentRows) {
      oneSided.forEach(levels -> junk.offer(candidateOf(levels)));
    }
  }

  private int countOf(int side, int[] levels) {
    return Arrays.stream(levels).map(level -> bins.count(side, level)).sum();
  }

  private Candidate candidateOf(int[] levels) {
    int[] members =
        levels.length == 1
            ? levels
            : Arrays.stream(levels).filter(level -> bins.count(0, level) == 0).toArray();
    int otherRows = countOf(0, members);
    double logP =
        Hypergeometric.logAtLeast(
            countOf(1, levels), countOf(0, levels), bins.rows(1), bins.rows(0));
    return new Candidate(
        Search.LABEL,
        logP,
        logP,
        1,
        otherRows == 0,
        List.of(members.length == 1 ? column.subject(members[0]) : column.subject()),
        () -> {
          Split found =
              split.where(
                  (side, row) -> Arrays.binarySearch(members, column.level(side, row)) >= 0);
          return new int[][] {found.rows(0), found.rows(1)};
        },
        rows -> wording(column, members, rows.length, otherRows),
        new Criterion.Levels(members));
  }

  static Finding.Wording wording(SharedCategories column, int[] levels, long rows, long otherRows) {
    String labels =
        Names.brief(Arrays.stream(levels).mapToObj(column::label).map(Words::quoted).toList());
    return Junk.wording(
        levels.length == 1 ? "junk: " + labels : "junk: " + levels.length + " new categories",
        1,
        rows,
        otherRows,
        "%s %s = %s, which the reference %s."
            .formatted(Words.rowsHave(rows, 1), column.shown(), labels, Junk.hasIn(otherRows)));
  }
}
