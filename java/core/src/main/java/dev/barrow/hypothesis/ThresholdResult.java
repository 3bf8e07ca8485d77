package dev.barrow.hypothesis;

/**
 * The outcome of a threshold test.
 *
 * @param statistic the robust distance
 * @param threshold 3ρ
 */
public record ThresholdResult(double statistic, double threshold) {
  /** Returns whether the statistic passes the threshold. */
  public boolean rejects() {
    return statistic > threshold;
  }
}
