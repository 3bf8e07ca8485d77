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
  private final SortedSides sorted;

  NumberJunk(SharedNumbers column, Split split, SortedSides sorted) {
    this.column = column;
    this.split = split;
    this.sorted = sorted;
  }

  void offerTo(JunkCandidates junk) {
    if (sorted.of(0).length == 0 || sorted.of(1).length == 0) {
      return;
    }
    for (int direction : new int[] {-1, 1}) {
      Tails tails = new Tails(sorted, direction, split.sizes());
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
    double[] own = sorted.of(1);
    double[] others = sorted.of(0);
    int fewest = JunkCandidates.fewestRows(own.length, others.length);
    int probe = Math.max(2, fewest / 2);
    List<Candidate> found = new ArrayList<>();
    int tests = 0;
    int total = 0;
    for (int begin = 0; begin + probe <= own.length; begin++) {
      double value = own[begin];
      if (own[begin + probe - 1] != value) {
        continue;
      }
      int count = sorted.countBelow(1, Math.nextUp(value)) - begin;
      begin += count - 1;
      double slack = Rounding.slackOf(value);
      int other = sorted.countWithin(0, value - slack, value + slack);
      tests += count + other >= fewest ? 1 : 0;
      if (count >= fewest && JunkCandidates.isOneSided(count, other, own.length, others.length)) {

        total += count;
        double logP = Hypergeometric.logAtLeast(count, other, own.length, others.length);
        found.add(candidate(column, split, Search.VALUE, logP, logP, 1, each -> each == value));
      }
    }
    junk.count(Search.VALUE, tests);
    if (found.size() <= MOST_VALUES && total <= Tails.MOST_JUNK * split.size(1)) {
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
        rows -> wording(column, split, side, rows, members.get().size(1 - side)));
  }

  private static Finding.Wording wording(
      SharedNumbers column, Split split, int side, int[] rows, int otherRows) {
    Comparator<Integer> byValue = Comparator.comparingDouble(row -> column.value(side, row));
    int least = Arrays.stream(rows).boxed().min(byValue).orElseThrow();
    int most = Arrays.stream(rows).boxed().max(byValue).orElseThrow();
    double low = column.value(side, least);
    double high = column.value(side, most);
    String start = Words.rowsHave(rows.length, side) + " " + column.shown();
    String other = Words.table(1 - side);
    if (low == high) {
      String value = column.areTimes() ? column.shown(low, low) : column.cells(side).text(least);
      return Junk.wording(
          "junk: " + value,
          side,
          rows.length,
          otherRows,
          "%s = %s, which %s %s.".formatted(start, value, other, Junk.hasIn(otherRows)));
    }
    DoubleSummaryStatistics usual =
        Arrays.stream(split.rows(1 - side))
            .mapToDouble(row -> column.value(1 - side, row))
            .filter(Double::isFinite)
            .summaryStatistics();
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
        rows.length,
        otherRows,
        "%s from %s, %s.".formatted(start, range, contrast));
  }
}
