package dev.barrow.internal.statistics;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scores, and how many rows have each. Many are gathered on a grid, so that a step of the
 * saddlepoint search takes no longer for more rows.
 *
 * <p>Each row is shared between the two grid values around its score, in a way that keeps its mean.
 * That only widens the distribution, by at most a 4,000th of its variance, so a bound on the tail
 * stays a bound.
 */
@SuppressWarnings("ArrayRecordComponent")
record ScoreCounts(double[] scores, double[] counts) {
  private static final int FEWEST_GATHERED = 2000;

  /** Grid values are the doubles that have so many bits after the leading one. */
  private static final int GRID_BITS = 5;

  private static final int DROPPED_BITS = 52 - GRID_BITS;

  /** The grid spans so many powers of two below the largest size, and then has 0. */
  private static final int OCTAVES = 24;

  private static final int STEPS = OCTAVES << GRID_BITS;

  /** Null counts are all 1. The scores are not all 0. */
  static ScoreCounts of(double[] scores, int @Nullable [] counts) {
    if (scores.length >= FEWEST_GATHERED) {
      return gathered(scores, counts);
    }
    double[] each = new double[scores.length];
    Arrays.setAll(each, i -> counts == null ? 1 : counts[i]);
    return new ScoreCounts(scores, each);
  }

  private static ScoreCounts gathered(double[] scores, int @Nullable [] counts) {
    long top = 0;
    for (double score : scores) {
      top = Math.max(top, stepOf(score) + 1);
    }
    long bottom = Math.max(0, top - STEPS);
    // Sizes rise from 0, and each stands beside its negative.
    double[] grid = new double[2 * (STEPS + 1)];
    for (int step = 1; step <= STEPS; step++) {
      grid[2 * step] = Double.longBitsToDouble((bottom + step) << DROPPED_BITS);
      grid[2 * step + 1] = -grid[2 * step];
    }
    double[] shared = new double[grid.length];
    for (int i = 0; i < scores.length; i++) {
      int sign = (int) (Double.doubleToRawLongBits(scores[i]) >>> 63);
      int inner = 2 * (int) Math.max(0, stepOf(scores[i]) - bottom) + sign;
      double outwards = (scores[i] - grid[inner]) / (grid[inner + 2] - grid[inner]);
      int count = counts == null ? 1 : counts[i];
      shared[inner] += count * (1 - outwards);
      shared[inner + 2] += count * outwards;
    }
    int[] used = IntStream.range(0, grid.length).filter(place -> shared[place] > 0).toArray();
    return new ScoreCounts(
        Arrays.stream(used).mapToDouble(place -> grid[place]).toArray(),
        Arrays.stream(used).mapToDouble(place -> shared[place]).toArray());
  }

  private static long stepOf(double score) {
    return Double.doubleToRawLongBits(Math.abs(score)) >>> DROPPED_BITS;
  }
}
