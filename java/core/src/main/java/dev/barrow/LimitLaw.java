package dev.barrow;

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

  /** The place among sorted replicates that a further one passes with at most 1 − level. */
  static int rankOf(double level, int replicates) {
    Checks.share(level, "the level");
    int rank = (int) Math.ceil(level * (replicates + 1) - 1e-9);
    if (rank > replicates) {
      throw new IllegalArgumentException(
          String.format(
              "a level of %s needs at least %.0f replicates, not %d",
              level, Math.ceil(level / (1 - level) - 1e-9), replicates));
    }
    return Math.max(rank, 1) - 1;
  }

  /** Returns the replicates, rising. */
  public double[] values() {
    return values.clone();
  }

  /** Returns the value below which the law has this share of its mass. */
  public double quantile(double level) {
    return values[rankOf(level, values.length)];
  }

  /** Returns σ, as given or as chosen from the data. */
  public double sigma() {
    return sigma;
  }
}
