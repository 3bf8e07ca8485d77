package dev.barrow.drift;

import dev.barrow.internal.Run;
import dev.barrow.internal.statistics.Hypergeometric;
import dev.barrow.internal.statistics.Sizes;
import dev.barrow.internal.statistics.Tails;
import java.util.BitSet;
import java.util.List;

/** Tests whether the current table repeats its rows more than the reference does. */
final class Duplicates {
  /** With more copies than this in the reference, equal rows are natural and must stay. */
  private static final double RARE = 0.05;

  /** Copies leave the other tests once they are this unlikely to be chance. */
  private static final double SURE = 1e-4;

  private final RowHashes hashes;
  private final Split split;
  private final int[] copies;
  private final int comparedRows;
  private final int comparedCopies;

  Duplicates(RowHashes hashes, Split split, Run run) {
    this.hashes = hashes;
    this.split = split;
    copies = new int[] {hashes.copiesAmong(0, split.rows(0)), hashes.copiesAmong(1, split.rows(1))};
    // A longer table has more equal rows by chance, so it is thinned to the reference's length.
    int[] thinned = Split.drawn(split.size(0), split.rows(1), run.random(0));
    comparedRows = thinned.length;
    comparedCopies =
        copies[1] > 0 && comparedRows < split.size(1) ? hashes.copiesAmong(1, thinned) : copies[1];
  }

  Evidence evidence() {
    return new Evidence(
        Family.DUPLICATES,
        Hypergeometric.logAtLeast(comparedCopies, copies[0], comparedRows, split.size(0)));
  }

  private double shareOf(int side) {
    return (double) copies[side] / split.size(side);
  }

  Finding finding(double tolerance) {
    String before = Words.percent(shareOf(0));
    String after = Words.percent(shareOf(1));
    double current = shareOf(0) < RARE ? shareOf(1) : (double) comparedCopies / comparedRows;
    return Finding.of(
            Finding.Kind.DUPLICATES,
            List.of(),
            new Finding.Wording(
                "more duplicate rows",
                before + " duplicates",
                after + " duplicates",
                "%s (%s) repeat an earlier row, against %s in the reference."
                    .formatted(Words.rows(copies[1]), after, before)))
        .sized(Sizes.ofShares(shareOf(0), current, split.noise()), tolerance);
  }

  /**
   * Copies count one row several times, which would make chance look like change in any column. A
   * few rows with many copies stay, because those may be junk.
   */
  Split withoutCopies() {
    if (shareOf(0) >= RARE || evidence().logP() > Math.log(SURE)) {
      return split;
    }
    int many = JunkCandidates.fewestRows(split.size(1), split.size(0));
    boolean mayBeJunk =
        hashes.groups(many).stream().mapToLong(RowHashes.Group::currentRows).sum()
            <= Tails.MOST_JUNK * split.size(1);
    BitSet[] marked = {hashes.markCopies(0, split.rows(0)), hashes.markCopies(1, split.rows(1))};
    return split.where((side, row) ->
        !marked[side].get(row) || (mayBeJunk && hashes.multiplicity(side, row) >= many));
  }
}
