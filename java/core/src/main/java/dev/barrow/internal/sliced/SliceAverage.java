package dev.barrow.internal.sliced;

import dev.barrow.internal.Flat;
import java.util.Arrays;
import java.util.List;

/** The power mean of the slices' distances, and its standard error. */
public record SliceAverage(double distance, double standardError, int count) {
  /**
   * Frames within a block depend on each other, so the error comes from the spread of the blocks.
   */
  public static SliceAverage of(List<double[]> blocks, double order) {
    double[] all = Flat.join(blocks);
    // Dividing by the largest keeps any power in range.
    double largest = Arrays.stream(all).max().orElseThrow();
    double unknown = blocks.size() > 1 ? 0 : Double.POSITIVE_INFINITY;
    if (largest == 0) {
      return new SliceAverage(0, unknown, all.length);
    }
    double[] sums =
        blocks.stream()
            .mapToDouble(block -> Arrays.stream(block).map(w -> Math.pow(w / largest, order)).sum())
            .toArray();
    double mean = Arrays.stream(sums).sum() / all.length;
    double squares = 0;
    for (int block = 0; block < sums.length; block++) {
      squares += Math.pow(sums[block] - mean * blocks.get(block).length, 2);
    }
    double distance = largest * Math.pow(mean, 1 / order);
    double errorOfMean =
        Math.sqrt(squares * sums.length / Math.max(1, sums.length - 1)) / all.length;
    return new SliceAverage(
        distance, unknown + distance * errorOfMean / (order * mean), all.length);
  }
}
