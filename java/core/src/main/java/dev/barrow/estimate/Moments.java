package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Indices;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/**
 * The mean and covariance of some weighted rows.
 *
 * @param mass the total of their weights
 * @param effectiveRows the number of equal rows whose mean would vary as much
 */
@SuppressWarnings("ArrayRecordComponent")
record Moments(double mass, double effectiveRows, double[] mean, double[][] covariance) {
  /** A full matrix takes memory and time as the square and the cube of this. */
  static final int MOST_COLUMNS = 2048;

  static void requireFit(Sample sample) {
    Checks.count(sample.dimension(), MOST_COLUMNS, "the number of columns");
  }

  /** Rows without weight are not read. Some row must have weight. */
  static Moments of(double[] rows, double[] weights, boolean isDiagonal) {
    int width = rows.length / weights.length;
    int[] used = Indices.where(weights.length, row -> weights[row] > 0);
    double mass = Arrays.stream(weights).sum();
    double[] mean = meanOf(rows, weights);
    double[][] covariance = new double[width][width];
    double[] deviation = new double[width];
    double squaredShares = 0;
    for (int row : used) {
      double share = weights[row] / mass;
      squaredShares += share * share;
      for (int i = 0; i < width; i++) {
        deviation[i] = rows[row * width + i] - mean[i];
      }
      for (int i = 0; i < width; i++) {
        double factor = share * deviation[i];
        double[] line = covariance[i];
        for (int j = isDiagonal ? i : 0; j <= i; j++) {
          line[j] += factor * deviation[j];
        }
      }
    }
    for (int i = 0; i < width; i++) {
      if (!Double.isFinite(covariance[i][i])) {
        throw new IllegalArgumentException(
            "the variance of the column at index " + i + " overflows; trim more, or rescale it");
      }
      for (int j = 0; j < i; j++) {
        covariance[j][i] = covariance[i][j];
      }
    }
    return new Moments(mass, 1 / squaredShares, mean, covariance);
  }

  /** Measured from a row with weight, a constant column has exactly its value as its mean. */
  static double[] meanOf(double[] rows, double[] weights) {
    int width = rows.length / weights.length;
    int[] used = Indices.where(weights.length, row -> weights[row] > 0);
    double mass = Arrays.stream(weights).sum();
    double[] origin = Arrays.copyOfRange(rows, used[0] * width, (used[0] + 1) * width);
    double[] shift = new double[width];
    for (int row : used) {
      double share = weights[row] / mass;
      for (int i = 0; i < width; i++) {
        shift[i] += share * (rows[row * width + i] - origin[i]);
      }
    }
    return MathArrays.ebeAdd(origin, shift);
  }

  Moments scaledBy(double factor) {
    return new Moments(
        mass,
        effectiveRows,
        mean,
        Arrays.stream(covariance)
            .map(line -> MathArrays.scale(factor, line))
            .toArray(double[][]::new));
  }

  /** With the divisor n − 1 in the place of n. */
  Moments unbiased() {
    return effectiveRows < 1 + 1e-9 ? this : scaledBy(effectiveRows / (effectiveRows - 1));
  }
}
