package dev.barrow.drift;

/** The answer of a {@link Comparison} in one word. */
public enum Verdict {
  /** Nothing differs by more than chance, or only by less than the tolerance. */
  UNCHANGED,
  /** Only the junk rows differ. */
  JUNK,
  /** A column is gone or has another kind, or a significant finding reaches the tolerance. */
  CHANGED,
  /** There are too few rows to tell, or no column whose values could be compared. */
  UNDECIDED
}
