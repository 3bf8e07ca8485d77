package dev.barrow;

/** A result that also says how much of each row was trimmed, and so which rows are outliers. */
public interface RowScore extends Score {
  /**
   * {@return the mass that was trimmed from each row of the first sample} Each entry is from 0 to
   * the row's {@link Sample#mass}, and they add up to that sample's ε.
   */
  double[] trimmedFromFirst();

  /**
   * {@return the mass that was trimmed from each row of the second sample} Each entry is from 0 to
   * the row's {@link Sample#mass}, and they add up to that sample's ε.
   */
  double[] trimmedFromSecond();
}
