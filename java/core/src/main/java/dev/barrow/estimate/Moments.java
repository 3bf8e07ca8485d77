package dev.barrow.estimate;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Flat;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * The mean and covariance of some weighted rows.
 *
 * @param mass the total of their weights
 * @param effectiveRows the number of equal rows whose mean would vary as much
 * @param covariance row after row, or only the diagonal
 */
@SuppressWarnings("ArrayRecordComponent")
record Moments(double mass, double effectiveRows, double[] mean, double[] covariance) {
  /** A full matrix takes memory and time as the square and the cube of this. */
  static final int MOST_COLUMNS = 2048;

  static void requireFit(Sample sample) {
    Checks.count(sample.dimension(), MOST_COLUMNS, "the number of columns");
  }

  /** Rows without weight are not read. Some row must have weight. */
  static Moments of(Sample rows, double[] weights, boolean isDiagonal, Matrices matrices) {
    double mass = StatUtils.sum(weights);
    double[] shares = sharesOf(weights);
    double[] mean = matrices.mean(Internals.rowsOf(rows), shares);
    Moments moments =
        new Moments(
            mass,
            1 / StatUtils.sumSq(shares),
            mean,
            matrices.covariance(Internals.rowsOf(rows), shares, mean, 1, isDiagonal));
    for (int i = 0; i < mean.length; i++) {
      if (!Double.isFinite(moments.variance(i))) {
        throw new IllegalArgumentException(
            "the variance of the column at index " + i + " overflows; trim more, or rescale it");
      }
    }
    return moments;
  }

  /** Those of one Gaussian, as if its share of so many rows had given them. */
  static Moments of(GaussianMixture mixture, int component, int rows, boolean isDiagonal) {
    double weight = mixture.weights()[component];
    double[][] square = mixture.covariance(component);
    return new Moments(
        weight,
        weight * rows,
        mixture.mean(component),
        isDiagonal
            ? IntStream.range(0, square.length).mapToDouble(i -> square[i][i]).toArray()
            : MathArrays.concatenate(square));
  }

  static double[] sharesOf(double[] weights) {
    double total = StatUtils.sum(weights);
    double[] shares = new double[weights.length];
    Arrays.setAll(shares, row -> weights[row] / total);
    return shares;
  }

  boolean isDiagonal() {
    return covariance.length == mean.length;
  }

  double variance(int column) {
    return covariance[isDiagonal() ? column : column * (mean.length + 1)];
  }

  double[][] square() {
    return isDiagonal()
        ? MatrixUtils.createRealDiagonalMatrix(covariance).getData()
        : Flat.split(covariance, mean.length);
  }

  Moments scaledBy(double factor) {
    return new Moments(mass, effectiveRows, mean, MathArrays.scale(factor, covariance));
  }

  /** With these variances added to the diagonal. */
  Moments widenedBy(double[] variances) {
    double[] wider = covariance.clone();
    for (int i = 0; i < variances.length; i++) {
      wider[isDiagonal() ? i : i * (mean.length + 1)] += variances[i];
    }
    return new Moments(mass, effectiveRows, mean, wider);
  }

  /** As if just enough rows to give a covariance had been added, with the other's. */
  Moments drawnTowards(Moments other) {
    double share = (mean.length + 2) / (mean.length + 2 + effectiveRows);
    double[] drawn = new double[covariance.length];
    Arrays.setAll(drawn, i -> (1 - share) * covariance[i] + share * other.covariance[i]);
    return new Moments(mass, effectiveRows, mean, drawn);
  }

  /** With the divisor n − 1 in the place of n. */
  Moments unbiased() {
    return effectiveRows < 1 + 1e-9 ? this : scaledBy(effectiveRows / (effectiveRows - 1));
  }
}
