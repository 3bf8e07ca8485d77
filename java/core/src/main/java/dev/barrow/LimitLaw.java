package dev.barrow;

import dev.barrow.internal.Replicates;
import java.util.Arrays;

/**
 * The bootstrap's estimate of the law of √n times the smooth distance of a sample from its source.
 */
public final class LimitLaw {
  private final double[] values;
  private final double sigma;

  LimitLaw(double[] sortedNorms, double rootOfRows, double sigma) {
    this.values = Arrays.stream(sortedNorms).map(norm -> norm * rootOfRows).toArray();
    this.sigma = sigma;
  }

  /** Returns the replicates, rising. */
  public double[] values() {
    return values.clone();
  }

  /** Returns the value below which the law has this share of its mass. */
  public double quantile(double level) {
    return values[Replicates.rankOf(level, values.length)];
  }

  /** Returns σ, as given or as chosen from the data. */
  public double sigma() {
    return sigma;
  }
}
