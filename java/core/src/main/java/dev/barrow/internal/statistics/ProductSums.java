package dev.barrow.internal.statistics;

import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import org.jspecify.annotations.Nullable;

/** {@link ScoreSum#deviate} for the product of each of some scores with each of some others. */
public final class ProductSums {
  /** A block of rows of all the scores stays small, however long they are. */
  private static final int ROWS_AT_ONCE = 2048;

  private ProductSums() {}

  /** Returns a row for each of the first scores. The reference's rows come first in each score. */
  public static double[] deviates(
      double[][] first,
      double[][] second,
      double @Nullable [] weights,
      int referenceRows,
      Run run) {
    int rows = first[0].length;
    int pairs = first.length * second.length;
    double[][] sums = new double[2][pairs];
    double[] squares = new double[pairs];
    double[] cross = new double[pairs];
    double[] masses = new double[2];
    double squaredMass = 0;
    Matrices matrices = new Matrices(run.device());
    for (int begin = 0, end; begin < rows; begin = end) {
      int side = begin < referenceRows ? 0 : 1;
      end = Math.min(side == 0 ? referenceRows : rows, begin + ROWS_AT_ONCE);
      double[] left = block(first, begin, end, weights);
      double[] right = block(second, begin, end, null);
      add(matrices.products(left, right, end - begin), sums[side]);
      if (weights != null) {
        add(matrices.products(left, block(second, begin, end, weights), end - begin), cross);
      }
      add(matrices.products(squared(left), squared(right), end - begin), squares);
      for (int row = begin; row < end; row++) {
        double weight = weights == null ? 1 : weights[row];
        masses[side] += weight;
        squaredMass += weight * weight;
      }
    }
    double share = (double) referenceRows / rows;
    double[] deviates = new double[pairs];
    for (int pair = 0; pair < pairs; pair++) {
      double total = sums[0][pair] + sums[1][pair];
      double mean = total / (masses[0] + masses[1]);
      double spread =
          squares[pair]
              - 2 * mean * (weights == null ? total : cross[pair])
              + mean * mean * squaredMass;
      deviates[pair] =
          spread > 1e-9 * squares[pair]
              ? (sums[1][pair] - mean * masses[1]) / Math.sqrt(spread * share * (1 - share))
              : 0;
    }
    return deviates;
  }

  private static double[] block(
      double[][] scores, int begin, int end, double @Nullable [] weights) {
    int length = end - begin;
    double[] block = new double[scores.length * length];
    for (int score = 0; score < scores.length; score++) {
      System.arraycopy(scores[score], begin, block, score * length, length);
      for (int row = 0; weights != null && row < length; row++) {
        block[score * length + row] *= weights[begin + row];
      }
    }
    return block;
  }

  private static double[] squared(double[] block) {
    for (int i = 0; i < block.length; i++) {
      block[i] *= block[i];
    }
    return block;
  }

  private static void add(double[] part, double[] total) {
    for (int i = 0; i < part.length; i++) {
      total[i] += part[i];
    }
  }
}
