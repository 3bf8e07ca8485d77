package dev.barrow;

import dev.barrow.internal.Indices;
import dev.barrow.internal.Lazy;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.mapping.Bulk;
import java.util.Arrays;

/**
 * A sample without its junk. Junk is judged within the sample, since a trimmed plan would rather
 * drop the clean rows that have farthest to go, and so erase part of a real shift.
 *
 * @param sample the rows that are left, which all have mass
 * @param scale their mean and standard deviation in each column, with far values clipped
 * @param bulkScale what a row is scaled by before the bulk judges it
 */
record CleanRows(
    Sample sample, ColumnScale scale, JunkRows junk, Bulk bulk, ColumnScale bulkScale) {
  /** A value counts as at most so many robust spreads from the median. */
  private static final double CLIP = 4;

  /** The exact solver gives a much lighter row no partner. */
  private static final double LEAST_MASS = 1e-30;

  /** The share that shows what a larger ε would leave out. */
  private static final double GENEROUS_SHARE = 0.25;

  /** Returns a share that leaves the clean rows a majority. */
  static double checkedShare(double eps) {
    if (!(eps >= 0 && eps < 0.5)) {
      throw new IllegalArgumentException("eps must be at least 0 and below 0.5, but is " + eps);
    }
    return eps;
  }

  /** Takes a sample that is not borrowed. */
  static CleanRows of(Sample given, double eps, long seed) {
    ColumnScale robust = ColumnScale.of(given);
    Bulk bulk = eps == 0 ? Bulk.everything() : bulkOf(given, robust, eps, seed);
    int[] junk = bulk.junk();
    boolean[] isJunk = new boolean[given.size()];
    Arrays.stream(junk).forEach(row -> isJunk[row] = true);
    int[] kept = Indices.where(given.size(), row -> !isJunk[row] && given.mass(row) > LEAST_MASS);
    boolean isWhole = kept.length == given.size();
    Sample clean = isWhole ? given : given.select(kept);
    Lazy<int[]> farRowsKept =
        new Lazy<>(() ->
            Arrays.stream(bulkOf(given, robust, Math.max(eps, GENEROUS_SHARE), seed).junk())
                .filter(row -> !isJunk[row])
                .toArray());
    return new CleanRows(
        clean,
        clippedMoments(clean, isWhole ? robust : ColumnScale.of(clean)),
        new JunkRows(junk, given.rows().weights().massOf(row -> isJunk[row]), farRowsKept),
        bulk,
        robust);
  }

  private static Bulk bulkOf(Sample sample, ColumnScale robust, double eps, long seed) {
    return Bulk.of(robust.apply(sample).rows(), eps, Seeds.fast(seed, 0));
  }

  /** A median and its deviation jump between two samples of a discrete column, and these do not. */
  private static ColumnScale clippedMoments(Sample sample, ColumnScale robust) {
    int width = sample.dimension();
    double[] values = robust.apply(sample).toArray();
    double[] sums = new double[width];
    double[] squares = new double[width];
    for (int row = 0; row < sample.size(); row++) {
      double mass = sample.mass(row);
      for (int column = 0; column < width; column++) {
        double value = Math.clamp(values[row * width + column], -CLIP, CLIP);
        sums[column] += mass * value;
        squares[column] += mass * value * value;
      }
    }
    double[] means = new double[width];
    double[] deviations = new double[width];
    for (int column = 0; column < width; column++) {
      double variance = Math.max(0, squares[column] - sums[column] * sums[column]);
      means[column] = robust.restore(column, sums[column]);
      deviations[column] = robust.unit(column) * Math.sqrt(variance);
    }
    return ColumnScale.of(means, deviations);
  }

  /** Returns the scale with this sample's centres, and other spreads. */
  ColumnScale scaleWith(double[] spreads) {
    return ColumnScale.of(scale.centres(), spreads);
  }

  /** Returns one unit for all columns, which leaves a plan as it is in the data's own units. */
  static double[] commonUnit(double[] spreads) {
    double largest = Arrays.stream(spreads).max().orElseThrow();
    double[] units = new double[spreads.length];
    Arrays.fill(units, largest > 0 ? largest : 1);
    return units;
  }
}
