package dev.barrow;

import dev.barrow.internal.Replicates;
import java.util.Arrays;

/**
 * A bootstrap estimate of the distribution of √n times the smooth distance between a sample of n
 * rows and the distribution that it was drawn from. {@link SmoothInference#limitLaw} computes it.
 */
public final class LimitLaw {
  private final double[] values;
  private final double sigma;

  LimitLaw(double[] sortedNorms, double rootOfRows, double sigma) {
    this.values = Arrays.stream(sortedNorms).map(norm -> norm * rootOfRows).toArray();
    this.sigma = sigma;
  }

  /** {@return the bootstrap replicates, in ascending order} */
  public double[] values() {
    return values.clone();
  }

  /**
   * {@return the quantile of the bootstrap distribution}
   *
   * @param level the probability, above 0 and below 1
   * @throws IllegalArgumentException if the level is out of range, or there are fewer than level /
   *     (1 − level) replicates
   */
  public double quantile(double level) {
    return values[Replicates.rankOf(level, values.length)];
  }

  /** {@return the standard deviation σ of the smoothing, as given or as chosen from the data} */
  public double sigma() {
    return sigma;
  }
}
