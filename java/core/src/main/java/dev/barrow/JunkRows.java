package dev.barrow;

import java.util.function.Supplier;

/** The rows that a map or a barycentre left out of one sample. Rows count from 0. */
public final class JunkRows {
  private final int[] rows;
  private final double share;
  private final Supplier<int[]> farRowsKept;

  JunkRows(int[] rows, double share, Supplier<int[]> farRowsKept) {
    this.rows = rows;
    this.share = share;
    this.farRowsKept = farRowsKept;
  }

  /**
   * Lists the junk.
   *
   * @return a copy of the rows, rising
   */
  public int[] rows() {
    return rows.clone();
  }

  /**
   * Measures the junk.
   *
   * @return its share of the sample's mass, from 0 to the sample's ε
   */
  public double share() {
    return share;
  }

  /**
   * Lists the rows that were used as data, but that an ε of 0.25 would have left out. If they are
   * junk, ε was too small. They are searched for on the first call.
   *
   * @return a copy of those rows, rising
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public int[] farRowsKept() {
    return farRowsKept.get().clone();
  }

  @Override
  public String toString() {
    return "JunkRows[" + rows.length + " rows, share=" + share + "]";
  }
}
