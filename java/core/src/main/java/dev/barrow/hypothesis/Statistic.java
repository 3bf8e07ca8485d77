package dev.barrow.hypothesis;

/** The distance that a test compares with its replicates or its threshold. */
public enum Statistic {
  /** Exact for a threshold or for two small samples, and else sliced. */
  AUTOMATIC,
  /** The exact distance. */
  EXACT,
  /** The average-sliced distance on lines. */
  SLICED;

  /**
   * Returns whether this chooses the exact distance, given what {@link #AUTOMATIC} would choose.
   */
  public boolean isExact(boolean byDefault) {
    return this == AUTOMATIC ? byDefault : this == EXACT;
  }
}
