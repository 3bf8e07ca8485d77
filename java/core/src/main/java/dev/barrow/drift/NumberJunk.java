package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import dev.barrow.drift.JunkCandidates.Search;
import dev.barrow.internal.Lazy;
import dev.barrow.internal.statistics.Hypergeometric;
import dev.barrow.internal.statistics.Rounding;
import dev.barrow.internal.statistics.SortedSides;
import dev.barrow.internal.statistics.Tails;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;

/**
 * Offers the sets of a column of numbers that could be junk: its tails, and its repeated values.
 */
final class NumberJunk {
  /** More one-sided values than this mean that the column was rounded anew, which is a change. */
  private static final int MOST_VALUES = 3;

  /** The end of a shifted column is one-sided too, but lies little farther out than the rest. */
  private static final double LEAST_DEPTH = 1.3;

  private final SharedNumbers column;
  private final Split split;
  private final int[] sizes;
  private final SortedSides sorted;

  /** The values are those of tables of these sizes, of which the split may be a sample. */
  NumberJunk(SharedNumbers column, Split split, int[] sizes, SortedSides sorted) {
    this.column = column;
    this.split = split;
    this.sizes = sizes;
    this.sorted = sorted;
  }

  void offerTo(JunkCandidates junk) {
    if (sorted.size(0) == 0 || sorted.size(1) == 0) {
      return;
    }
    for (int direction : new int[] {-1, 1}) {
      Tails tails = new Tails(sorted, direction, sizes);
      junk.count(tails, Search.TAIL, true);
      for (Tails.Tail tail : tails.found()) {
        if (tail.basis() == Tails.Basis.RUN && tail.depth() < LEAST_DEPTH) {
          continue;
        }
        double edge = tail.edge();
        junk.offer(
            candidate(
                column,
                split,
                JunkCandidates.searchOf(tail, Search.TAIL),
                tail.logP(),
                tail.logRank(),
                tail.side(),
                value -> direction * value >= direction * edge));
      }
    }
    offerValues(junk);
  }

  /** A value that has vanished from the current table is a change, so only its own are offered. */
  private void offerValues(JunkCandidates junk) {
    int own = sorted.size(1);
    int others = sorted.size(0);
    int fewest = JunkCandidates.fewestRows(own, others);
    int probe = Math.max(2, fewest / 2);
    List<Candidate> found = new ArrayList<>();
    int tests = 0;
    int total = 0;
    for (int begin = 0; begin + probe <= own; begin++) {
      double value = sorted.get(1, begin);
      if (sorted.get(1, begin + probe - 1) != value) {
        continue;
      }
      int count = sorted.countBelow(1, Math.nextUp(value)) - begin;
      begin += count - 1;
      double slack = Rounding.slackOf(value);
      int other = sorted.countWithin(0, value - slack, value + slack);
      tests += count + other >= fewest ? 1 : 0;
      if (count >= fewest && JunkCandidates.isOneSided(count, other, own, others)) {
        total += count;
        double logP = Hypergeometric.logAtLeast(count, other, own, others);
        found.add(candidate(column, split, Search.VALUE, logP, logP, 1, each -> each == value));
      }
    }
    junk.count(Search.VALUE, Math.max(tests, sorted.unseenTies(fewest)));
    if (found.size() <= MOST_VALUES && total <= Tails.MOST_JUNK * sizes[1]) {
      found.forEach(junk::offer);
    }
  }

  /** It is static, so that a candidate does not keep the sorted values. */
  private static Candidate candidate(
      SharedNumbers column,
      Split split,
      Search search,
      double logP,
      double logRank,
      int side,
      DoublePredicate holds) {
    Supplier<Split> members =
        new Lazy<>(() -> split.where((each, row) -> holds.test(column.value(each, row))));
    return new Candidate(
        search,
        logP,
        logRank,
        side,
        search == Search.SEPARATED || search == Search.FAR,
        List.of(column.subject()),
        () -> new int[][] {members.get().rows(0), members.get().rows(1)},
        rows -> wording(column, split, side, rows, members.get().size(1 - side)),
        new Criterion.Values(holds));
  }

  private static Finding.Wording wording(
      SharedNumbers column, Split split, int side, int[] rows, int otherRows) {
    Comparator<Integer> byValue = Comparator.comparingDouble(row -> column.value(side, row));
    int least = Arrays.stream(rows).boxed().min(byValue).orElseThrow();
    int most = Arrays.stream(rows).boxed().max(byValue).orElseThrow();
    double low = column.value(side, least);
    double high = column.value(side, most);
    if (low == high) {
      String text = column.cells(side).text(least);
      return wording(column, side, low, text, rows.length, otherRows);
    }
    DoubleSummaryStatistics usual =
        Arrays.stream(split.rows(1 - side))
            .mapToDouble(row -> column.value(1 - side, row))
            .filter(Double::isFinite)
            .summaryStatistics();
    return wording(column, side, low, high, usual, rows.length, otherRows);
  }

  /** Words the rows that have one value, which is written as {@code text}. */
  static Finding.Wording wording(
      SharedNumbers column, int side, double value, String text, long rows, long otherRows) {
    String shown = column.areTimes() ? column.shown(value, value) : text;
    return Junk.wording(
        "junk: " + shown,
        side,
        rows,
        otherRows,
        "%s %s = %s, which %s %s."
            .formatted(
                Words.rowsHave(rows, side),
                column.shown(),
                shown,
                Words.table(1 - side),
                Junk.hasIn(otherRows)));
  }

  /** Words the rows in a range, beside the {@code usual} values of the other side. */
  static Finding.Wording wording(
      SharedNumbers column,
      int side,
      double low,
      double high,
      DoubleSummaryStatistics usual,
      long rows,
      long otherRows) {
    String start = Words.rowsHave(rows, side) + " " + column.shown();
    String other = Words.table(1 - side);
    String range = column.shown(low, high) + " to " + column.shown(high, low);
    String contrast =
        otherRows > 0
            ? "as only "
                + Words.rows(otherRows)
                + " of "
                + other
                + (otherRows == 1 ? " does" : " do")
            : low > usual.getMax()
                ? "where " + other + " ends at " + column.shown(usual.getMax(), low)
                : "where " + other + " starts at " + column.shown(usual.getMin(), high);
    return Junk.wording(
        "junk: " + range,
        side,
        rows,
        otherRows,
        "%s from %s, %s.".formatted(start, range, contrast));
  }
}
