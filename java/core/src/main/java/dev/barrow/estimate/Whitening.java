package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The Cholesky factor of a covariance, which may be singular, and distances in its units. */
final class Whitening {
  private static final double RIDGE = 1e-10;

  private final Moments moments;
  private final int width;
  private final double[] deviations;

  /** Of the correlations, so that the columns' units cannot hide a direction. Empty if diagonal. */
  private final double[] factor;

  private final double[] inverse;

  /** A constant column is given a billionth of its unit as its standard deviation. */
  Whitening(Moments moments, IntToDoubleFunction unitOf) {
    this.moments = moments;
    width = moments.mean().length;
    deviations = new double[width];
    Arrays.setAll(
        deviations,
        i ->
            Math.max(
                Math.sqrt(moments.variance(i)),
                Math.max(1e-9 * unitOf.applyAsDouble(i), Double.MIN_NORMAL)));
    factor = new double[moments.isDiagonal() ? 0 : width * width];
    inverse = new double[factor.length];
    Arrays.setAll(
        factor,
        at ->
            at % (width + 1) == 0
                ? 1
                : moments.covariance()[at]
                    / deviations[at / width]
                    / deviations[at % width]
                    / (1 + RIDGE * width));
    if (!moments.isDiagonal()) {
      Matrices.factor(width, factor, inverse);
    }
  }

  int rank() {
    return Indices.where(width, this::varies).length;
  }

  /** Returns whether a column is more than a linear function of the earlier ones. */
  boolean varies(int column) {
    return moments.variance(column) > 0
        && entry(column, column) > 100 * Math.sqrt(RIDGE * width) * deviations[column];
  }

  /** Returns the mean squared whitened length of noise with these variances in the columns. */
  double meanSquareOf(double[] variances) {
    double sum = 0;
    for (int column : Indices.where(width, i -> variances[i] > 0)) {
      double precision = moments.isDiagonal() ? 1 : 0;
      for (int row = column; row < width && !moments.isDiagonal(); row++) {
        precision += inverse[row * width + column] * inverse[row * width + column];
      }
      sum += precision * variances[column] / deviations[column] / deviations[column];
    }
    return sum;
  }

  /** Returns the variance of that noise along a unit vector of the whitened coordinates. */
  double varianceAlong(double[] line, double[] variances) {
    double sum = 0;
    for (int column : Indices.where(width, i -> variances[i] > 0)) {
      double slope = moments.isDiagonal() ? line[column] : 0;
      for (int row = column; row < width && !moments.isDiagonal(); row++) {
        slope += line[row] * inverse[row * width + column];
      }
      sum += slope * slope * variances[column] / deviations[column] / deviations[column];
    }
    return sum;
  }

  /**
   * An entry of the lower triangle L, where L Lᵀ is the covariance. If that is diagonal, so is
   * this.
   */
  double entry(int row, int column) {
    return deviations[row] * (moments.isDiagonal() ? 1 : factor[row * width + column]);
  }

  double logDeterminant() {
    return IntStream.range(0, width).mapToDouble(i -> 2 * Math.log(entry(i, i))).sum();
  }

  /** Returns each row's squared length in whitened coordinates. */
  double[] squares(Sample rows, Matrices matrices) {
    return matrices.mappedSquares(Internals.rowsOf(rows), moments.mean(), deviations, inverse);
  }

  double[] whitened(Sample rows, Matrices matrices) {
    double[] values = rows.toArray();
    Arrays.setAll(values, i -> (values[i] - moments.mean()[i % width]) / deviations[i % width]);
    return moments.isDiagonal() ? values : matrices.products(values, inverse, width);
  }
}
