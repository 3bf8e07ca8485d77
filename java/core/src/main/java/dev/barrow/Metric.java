package dev.barrow;

/** The distance between two rows. */
public enum Metric {
  /** The root of the sum of squared differences. */
  EUCLIDEAN,
  /** The sum of absolute differences. */
  MANHATTAN,
  /** The largest absolute difference. */
  CHEBYSHEV,
  /** One minus the cosine of the angle. No row may be all zeros. */
  COSINE
}
