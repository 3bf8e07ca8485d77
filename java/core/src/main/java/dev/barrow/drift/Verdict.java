package dev.barrow.drift;

/** The overall conclusion of a {@link Comparison}. */
public enum Verdict {
  /** There is no junk, and no difference is both significant and as large as the tolerance. */
  UNCHANGED,
  /** Some rows are junk, and the others have not changed. */
  JUNK,
  /**
   * A column is gone or has changed its kind, or a significant change is at least the tolerance.
   */
  CHANGED,
  /** There are too few rows to tell, or no column whose values could be compared. */
  UNDECIDED
}
