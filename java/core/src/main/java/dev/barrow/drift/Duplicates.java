package dev.barrow.drift;

import dev.barrow.internal.Run;
import dev.barrow.internal.statistics.Bins;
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

  /** Some rows, and how many of them repeat an earlier one. */
  record Count(long rows, long copies) {
    private static Count of(RowHashes hashes, int side, int[] rows) {
      return new Count(rows.length, hashes.copiesAmong(side, rows));
    }

    private double share() {
      return (double) copies / rows;
    }
  }

  private final Count reference;
  private final Count current;
  private final Count thinned;
  private final double noise;

  /**
   * Takes each table's count.
   *
   * @param thinned of the current table at the reference's length, since a longer table has more
   *     equal rows by chance
   */
  Duplicates(Count reference, Count current, Count thinned, double noise) {
    this.reference = reference;
    this.current = current;
    this.thinned = thinned;
    this.noise = noise;
  }

  Duplicates(RowHashes hashes, Split split, Run run) {
    Count current = Count.of(hashes, 1, split.rows(1));
    int[] drawn = Split.drawn(split.size(0), split.rows(1), run.random(0));
    Count thinned =
        current.copies() > 0 && drawn.length < split.size(1)
            ? Count.of(hashes, 1, drawn)
            : new Count(drawn.length, current.copies());
    this(Count.of(hashes, 0, split.rows(0)), current, thinned, split.noise());
  }

  Evidence evidence() {
    return new Evidence(
        Family.DUPLICATES,
        Hypergeometric.logAtLeast(
            Bins.limited(thinned.copies(), thinned.rows()),
            Bins.limited(reference.copies(), reference.rows()),
            Bins.limited(thinned.rows(), thinned.rows()),
            Bins.limited(reference.rows(), reference.rows())));
  }

  Finding finding(double tolerance) {
    String before = Words.percent(reference.share());
    String after = Words.percent(current.share());
    double compared = (reference.share() < RARE ? current : thinned).share();
    return Finding.of(
            Finding.Kind.DUPLICATES,
            List.of(),
            new Finding.Wording(
                "more duplicate rows",
                before + " duplicates",
                after + " duplicates",
                "%s (%s) repeat an earlier row, against %s in the reference."
                    .formatted(Words.rows(current.copies()), after, before)))
        .sized(Sizes.ofShares(reference.share(), compared, noise), tolerance);
  }

  /**
   * Copies count one row several times, which would make chance look like change in any column. A
   * few rows with many copies stay, because those may be junk. So do rows without any value,
   * because those are a fact about each column's missing share.
   */
  Split withoutCopies(List<SharedColumn> columns, RowHashes hashes, Split split) {
    if (reference.share() >= RARE || evidence().logP() > Math.log(SURE)) {
      return split;
    }
    int many = JunkCandidates.fewestRows(split.size(1), split.size(0));
    boolean mayBeJunk =
        hashes.groups(many).stream().mapToLong(RowHashes.Group::currentRows).sum()
            <= Tails.MOST_JUNK * split.size(1);
    BitSet[] marked = {hashes.markCopies(0, split.rows(0)), hashes.markCopies(1, split.rows(1))};
    return split.where((side, row) ->
        !marked[side].get(row)
            || (mayBeJunk && hashes.multiplicity(side, row) >= many)
            || columns.stream().allMatch(column -> column.isMissing(side, row)));
  }
}
