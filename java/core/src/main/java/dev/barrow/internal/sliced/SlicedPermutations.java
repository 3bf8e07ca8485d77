package dev.barrow.internal.sliced;

import dev.barrow.internal.Pool;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Slices;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** The distances between the halves of a pool, along directions, under many permutations. */
public final class SlicedPermutations {
  private static final long MOST_BITS = 1L << 30;

  private static final int PERMUTATIONS_AT_ONCE = 1024;

  private SlicedPermutations() {}

  /**
   * Returns a distance for each permutation from {@code begin} to {@code end}, and each direction.
   * Permutation 0 is the observed one, and the others depend only on their number and the seed.
   */
  public static double[][] score(
      Pool pool, double order, double[] directions, int begin, int end, Run run) {
    int size = pool.size();
    int lines = directions.length / pool.rows().dimension();
    int atOnce = (int) Math.min(PERMUTATIONS_AT_ONCE, 64 * Math.max(1, MOST_BITS / 64 / size));
    double[][] distances = new double[end - begin][lines];
    for (int done = 0; done < distances.length; done += atOnce) {
      int count = Math.min(atOnce, distances.length - done);
      Run step =
          run.step((double) done / distances.length, (double) (done + count) / distances.length);
      byte[][] marks = marksOf(pool, begin + done, count, step);
      double[] scores = Slices.ofSplits(step, pool.rows(), order, directions, count, marks);
      for (int i = 0; i < scores.length; i++) {
        distances[done + i % count][i / count] = scores[i];
      }
    }
    double[] ratios = noiseRatios(pool, 1, begin, end, run);
    IntStream.range(0, ratios.length)
        .forEach(i -> MathArrays.scaleInPlace(ratios[i], distances[i]));
    return distances;
  }

  /**
   * Returns the factors that bring some permutations' distances to the effective sizes of the
   * observed permutation, which permuting evens out if one sample's weights vary more. Without
   * weights they are 1. The distance's noise falls as n^(−1/2), or beyond two dimensions as
   * n^(−1/d).
   */
  public static double[] noiseRatios(Pool pool, int dimension, int begin, int end, Run run) {
    double[] ratios = new double[end - begin];
    Arrays.fill(ratios, 1);
    if (pool.isWeighted()) {
      double observed = pool.varianceOf(pool.observed());
      run.forEach(
          ratios.length,
          i ->
              ratios[i] =
                  Math.pow(
                      observed / pool.varianceOf(permutation(pool, begin + i, run)),
                      1.0 / Math.max(2, dimension)));
    }
    return ratios;
  }

  /** Returns the average-sliced distance of this many permutations, from the observed one on. */
  public static double[] means(
      Pool pool, double order, int projections, int permutations, Run run) {
    double[] directions = FrameDesign.lines(pool.rows().dimension(), projections, run.seed());
    DoubleStream.Builder means = DoubleStream.builder();
    for (int begin = 0; begin < permutations; begin += PERMUTATIONS_AT_ONCE) {
      int end = Math.min(permutations, begin + PERMUTATIONS_AT_ONCE);
      Run step = run.step((double) begin / permutations, (double) end / permutations);
      Arrays.stream(score(pool, order, directions, begin, end, step))
          .mapToDouble(distances -> SliceAverage.of(List.of(distances), order).distance())
          .forEach(means);
    }
    return means.build().toArray();
  }

  public static boolean[] permutation(Pool pool, int number, Run run) {
    return number == 0 ? pool.observed() : pool.permute(run.random(number));
  }

  private static byte[][] marksOf(Pool pool, int firstPermutation, int count, Run run) {
    int size = pool.size();
    byte[][] columns = new byte[(count + 7) / 8][size];
    run.forEach(
        columns.length,
        place -> {
          byte[] column = columns[place];
          for (int bit = 0; bit < Math.min(8, count - 8 * place); bit++) {
            boolean[] isFirst = permutation(pool, firstPermutation + 8 * place + bit, run);
            for (int row = 0; row < size; row++) {
              column[row] |= (byte) ((isFirst[row] ? 1 : 0) << bit);
            }
          }
        });
    return columns;
  }
}
