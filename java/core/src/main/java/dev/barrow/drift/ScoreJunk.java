package dev.barrow.drift;

import dev.barrow.drift.JunkCandidates.Candidate;
import dev.barrow.drift.JunkCandidates.Search;
import dev.barrow.internal.Lazy;
import dev.barrow.internal.statistics.SortedSides;
import dev.barrow.internal.statistics.Tails;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Offers the outermost rows by a score that draws on several columns. The score is searched in a
 * sample, and computed for all rows only if a set there turns out to be junk.
 *
 * @param all the rows that have the score
 * @param sample some or all of them
 * @param trustsGaps whether a gap in the score marks junk, and is not just the grain of categories
 * @param reason completes "20 rows have", given what the other table is called
 */
record ScoreJunk(
    Split all,
    Split sample,
    Function<Split, double[]> scoresOf,
    List<Finding.Subject> subjects,
    String what,
    UnaryOperator<String> reason,
    boolean trustsGaps) {

  /** Searches the upper tail of the sample's pooled scores for a direction of 1, or the lower. */
  void offerTo(JunkCandidates junk, double[] scores, int direction, boolean takesFar) {
    Tails tails = tailsOf(sample, scores, direction);
    Search ofRuns = subjects.size() == 2 ? Search.COMBINATION : Search.WHOLE_ROW;
    junk.count(tails, ofRuns, takesFar);
    for (Tails.Tail tail : tails.found()) {
      if (tail.basis() == Tails.Basis.FAR && !takesFar) {
        continue;
      }
      Supplier<Extent> extent = new Lazy<>(() -> extentOf(tail, scores, direction));
      int side = tail.side();
      Criterion.Reason counted =
          (rows, otherRows) ->
              Junk.wording(
                  "junk: " + what,
                  side,
                  rows,
                  otherRows,
                  Words.rowsHave(rows, side) + " " + reason.apply(Words.table(1 - side)) + ".");
      junk.offer(
          new Candidate(
              JunkCandidates.searchOf(tail, ofRuns),
              tail.logP(),
              tail.logRank(),
              side,
              trustsGaps && tail.basis() != Tails.Basis.RUN,
              subjects,
              () -> extent.get().members(),
              rows -> counted.of(rows.length, extent.get().members()[1 - side].length),
              new Criterion.Score(
                  others -> others.rowsWhere(scoresOf.apply(others), extent.get().holds())[1],
                  counted)));
    }
  }

  private static Tails tailsOf(Split rows, double[] scores, int direction) {
    double[][] values = rows.bySide(scores);
    return new Tails(SortedSides.of(values[0], values[1]), direction, rows.sizes());
  }

  /** The scores of a set, and each side's rows that have them. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Extent(DoublePredicate holds, int[][] members) {
    static Extent beyond(double edge, int direction, Split rows, double[] scores) {
      DoublePredicate holds = score -> direction * score >= direction * edge;
      return new Extent(holds, rows.rowsWhere(scores, holds));
    }
  }

  private Extent extentOf(Tails.Tail tail, double[] ofSample, int direction) {
    if (all.size() == sample.size()) {
      return Extent.beyond(tail.edge(), direction, sample, ofSample);
    }
    // All the rows place the edge more exactly than the sample did.
    double[] scores = scoresOf.apply(all);
    double edge =
        tailsOf(all, scores, direction).found().stream()
            .filter(each -> each.side() == tail.side() && each.basis() == tail.basis())
            .findFirst()
            .orElse(tail)
            .edge();
    return Extent.beyond(edge, direction, all, scores);
  }
}
