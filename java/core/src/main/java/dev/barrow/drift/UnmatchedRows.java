package dev.barrow.drift;

import dev.barrow.internal.Lazy;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;

/** The junk rows of one table. Each belongs to a {@link Finding} that gives the reason. */
public final class UnmatchedRows {
  private final int[] rows;
  private final long count;
  private final double share;
  private final double mostShare;
  private final Function<int[], double[]> reachesOf;
  private final Supplier<double[]> reaches;

  UnmatchedRows(
      int[] rows, long count, double share, double mostShare, Function<int[], double[]> reachesOf) {
    this.rows = rows;
    this.count = count;
    this.share = share;
    this.mostShare = mostShare;
    this.reachesOf = reachesOf;
    this.reaches = new Lazy<>(() -> reachesOf.apply(rows));
  }

  /** Returns the rows, rising from 0. */
  public int[] rows() {
    return rows.clone();
  }

  /**
   * Returns their number. For a {@link DividedTable} it is that of the whole, up to 2^31 − 1, while
   * the {@link #rows} are those of its sample.
   */
  public int count() {
    return Math.clamp(count, 0, Integer.MAX_VALUE);
  }

  /** Returns their share of the table's mass. */
  public double share() {
    return share;
  }

  /** Returns the share that is still no drift. */
  double mostShare() {
    return mostShare;
  }

  /**
   * {@return whether they are drift: more than one row, and more than the share that is allowed}
   */
  public boolean areTooMany() {
    return count() > 1 && share > mostShare;
  }

  /**
   * Computes how far any row is from the nearest of the other table, in the units of {@link
   * Movement}. Of a long table, it meets a random part. It is 0 for a row without mass.
   */
  public double reach(int row) {
    int place = Arrays.binarySearch(rows, row);
    return place >= 0 ? reaches.get()[place] : reachesOf.apply(new int[] {row})[0];
  }
}
