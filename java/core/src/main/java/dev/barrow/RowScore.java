package dev.barrow;

/** A score that also says which rows were left out. */
public interface RowScore extends Score {
  /**
   * Returns what was left out of each row of the first sample, between 0 and the row's {@link
   * Sample#mass}. These add up to that sample's ε.
   */
  double[] trimmedFromFirst();

  /** Like {@link #trimmedFromFirst}, for the second sample. */
  double[] trimmedFromSecond();
}
