package dev.barrow;

/** The distance between two rows, which is also called the ground metric. */
public enum Metric {
  /** The square root of the sum of squared differences. This is the default. */
  EUCLIDEAN,
  /** The sum of absolute differences. */
  MANHATTAN,
  /** The largest absolute difference. */
  CHEBYSHEV,
  /** One minus the cosine of the angle between the rows. No row may be all zeros. */
  COSINE
}
