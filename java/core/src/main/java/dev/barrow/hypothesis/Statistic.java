package dev.barrow.hypothesis;

/** The distance that a test uses as its statistic. */
public enum Statistic {
  /**
   * Chooses by the data. A two-sample permutation test is exact in one dimension or up to 640 rows
   * per sample, and a permutation test of independence is sliced. A threshold test is exact, except
   * that of independence above 5,000 rows.
   */
  AUTOMATIC,
  /** The exact Wasserstein distance. */
  EXACT,
  /**
   * The average-sliced distance over one-dimensional projections, which is faster on large samples.
   */
  SLICED;

  /**
   * {@return whether this stands for the exact distance}
   *
   * @param byDefault the answer for {@link #AUTOMATIC}
   */
  public boolean isExact(boolean byDefault) {
    return this == AUTOMATIC ? byDefault : this == EXACT;
  }
}
