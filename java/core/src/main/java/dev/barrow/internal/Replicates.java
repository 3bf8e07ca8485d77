package dev.barrow.internal;

import java.util.Arrays;

/** What is read from the replicates of a statistic. */
public final class Replicates {
  private Replicates() {}

  public static int checkedCount(int replicates) {
    return Checks.count(replicates, 1 << 24, "replicates");
  }

  /** The observed value counts itself, so a p-value is never 0. Rounding must not break a tie. */
  public static double pValue(double observed, double[] replicates) {
    long asLarge = Arrays.stream(replicates).filter(each -> each >= observed * (1 - 1e-9)).count();
    return (1.0 + asLarge) / (1.0 + replicates.length);
  }

  /**
   * Takes {@code count} replicates under one null after another. It merges them into one rising
   * set, whose p-value and quantiles are the largest that any null gives.
   */
  public static double[] mostCareful(double[] replicates, int count) {
    double[] largest = Arrays.stream(replicates, 0, count).sorted().toArray();
    for (int begin = count; begin < replicates.length; begin += count) {
      double[] sorted = Arrays.stream(replicates, begin, begin + count).sorted().toArray();
      Arrays.setAll(largest, rank -> Math.max(largest[rank], sorted[rank]));
    }
    return largest;
  }

  /** The place among sorted replicates that a further one passes with at most 1 − level. */
  public static int rankOf(double level, int replicates) {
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
}
