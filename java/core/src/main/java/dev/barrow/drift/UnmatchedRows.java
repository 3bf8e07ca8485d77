package dev.barrow.drift;

import dev.barrow.internal.Lazy;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The junk rows of one table: errors that have no counterpart in the other table. Each belongs to a
 * {@link Finding} that gives the reason.
 */
public final class UnmatchedRows {
  private final int[] rows;
  private final long count;
  private final double share;
  private final double mostShare;
  private final Function<int[], double[]> neighbourDistancesOf;
  private final Supplier<double[]> neighbourDistances;

  UnmatchedRows(
      int[] rows,
      long count,
      double share,
      double mostShare,
      Function<int[], double[]> neighbourDistancesOf) {
    this.rows = rows;
    this.count = count;
    this.share = share;
    this.mostShare = mostShare;
    this.neighbourDistancesOf = neighbourDistancesOf;
    this.neighbourDistances = new Lazy<>(() -> neighbourDistancesOf.apply(rows));
  }

  /** {@return the indices of the junk rows, from 0 and in ascending order} */
  public int[] rows() {
    return rows.clone();
  }

  /**
   * {@return the number of junk rows} For a {@link DividedTable} it counts the whole table, up to
   * 2^31 − 1, while {@link #rows} lists only those in its sample.
   */
  public int count() {
    return Math.clamp(count, 0, Integer.MAX_VALUE);
  }

  /** {@return the junk's share of the table's rows, or of its total weight, from 0 to 1} */
  public double share() {
    return share;
  }

  /** Returns the largest share that does not count as drift. */
  double mostShare() {
    return mostShare;
  }

  /**
   * {@return whether the junk counts as drift: it is more than one row, and more than the
   * {@linkplain Comparison#withMaxUnmatched allowed share}}
   */
  public boolean areTooMany() {
    return count() > 1 && share > mostShare;
  }

  /**
   * {@return the distance from a row to its nearest neighbour in the other table, in the units of
   * {@link Movement}} If that table is long, only a random sample of it is searched. The distance
   * is 0 for a row of weight 0.
   *
   * @param row the index of any row of this table, whether or not it is junk
   */
  public double reach(int row) {
    int place = Arrays.binarySearch(rows, row);
    return place >= 0
        ? neighbourDistances.get()[place]
        : neighbourDistancesOf.apply(new int[] {row})[0];
  }
}
