package dev.barrow.drift;

/** The rows of one sample that have no counterpart in the other. They may be junk, or the news. */
public final class UnmatchedRows {
  private final int[] rows;
  private final double share;
  private final double[] reaches;

  UnmatchedRows(int[] rows, double share, double[] reaches) {
    this.rows = rows;
    this.share = share;
    this.reaches = reaches;
  }

  /** Returns the rows, rising from 0. */
  public int[] rows() {
    return rows.clone();
  }

  /** Returns their share of the sample's mass. */
  public double share() {
    return share;
  }

  /**
   * Returns how far any row is from the nearest of the other sample, in spreads. In large samples
   * it is the nearest that was looked at. It is 0 for a row without mass.
   */
  public double reach(int row) {
    return reaches[row];
  }
}
