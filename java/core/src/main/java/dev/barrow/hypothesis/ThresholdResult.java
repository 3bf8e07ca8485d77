package dev.barrow.hypothesis;

/**
 * The result of {@link RobustTest#thresholdTest(dev.barrow.Sample, dev.barrow.Sample, double)}.
 *
 * @param statistic the robust distance, in the data's units
 * @param threshold three times the resilience radius ρ
 */
public record ThresholdResult(double statistic, double threshold) {
  /**
   * {@return whether the null hypothesis is rejected, because the statistic exceeds the threshold}
   */
  public boolean rejects() {
    return statistic > threshold;
  }
}
