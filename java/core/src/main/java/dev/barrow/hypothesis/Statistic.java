package dev.barrow.hypothesis;

/** The distance that a test compares with its replicates or its threshold. */
public enum Statistic {
  /** Exact for a threshold or for two small samples, and else sliced. */
  AUTOMATIC,
  /** The exact distance. */
  EXACT,
  /** The average-sliced distance on lines. */
  SLICED
}
