package dev.barrow.estimate;

import dev.barrow.internal.Indices;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.MatrixUtils;

/** The Cholesky factor of a covariance, which may be singular, and distances in its units. */
final class Whitening {
  private static final double RIDGE = 1e-10;

  private final double[] mean;
  private final double[] deviations;

  /** Of the correlations, so that the columns' units cannot hide a direction. */
  private final double[][] factor;

  private final boolean isDiagonal;
  private final int rank;

  /** A constant column is given a billionth of its unit as its standard deviation. */
  Whitening(double[] mean, double[][] covariance, IntToDoubleFunction unitOf, boolean isDiagonal) {
    int width = mean.length;
    this.mean = mean;
    this.isDiagonal = isDiagonal;
    deviations = new double[width];
    Arrays.setAll(
        deviations,
        i ->
            Math.max(
                Math.sqrt(covariance[i][i]),
                Math.max(1e-9 * unitOf.applyAsDouble(i), Double.MIN_NORMAL)));
    double[][] correlation = new double[width][width];
    for (int i = 0; i < width; i++) {
      for (int j = 0; j < i; j++) {
        correlation[i][j] = covariance[i][j] / deviations[i] / deviations[j] / (1 + RIDGE * width);
        correlation[j][i] = correlation[i][j];
      }
      correlation[i][i] = 1;
    }
    factor =
        isDiagonal
            ? correlation
            : new CholeskyDecomposition(MatrixUtils.createRealMatrix(correlation), 0, 0)
                .getL()
                .getData();
    rank =
        Indices.where(
                width, i -> covariance[i][i] > 0 && factor[i][i] > 100 * Math.sqrt(RIDGE * width))
            .length;
  }

  int rank() {
    return rank;
  }

  /** An entry of the lower triangle L, where L Lᵀ is the covariance. */
  double entry(int row, int column) {
    return deviations[row] * factor[row][column];
  }

  double logDeterminant() {
    return IntStream.range(0, mean.length).mapToDouble(i -> 2 * Math.log(entry(i, i))).sum();
  }

  /** Writes a row in whitened coordinates, and returns its squared length there. */
  double whiten(double[] rows, int row, double[] into) {
    double squares = 0;
    for (int i = 0; i < mean.length; i++) {
      double left = (rows[row * mean.length + i] - mean[i]) / deviations[i];
      double[] line = factor[i];
      for (int j = isDiagonal ? i : 0; j < i; j++) {
        left -= line[j] * into[j];
      }
      into[i] = left / line[i];
      squares += into[i] * into[i];
    }
    return squares < 1e300 ? squares : 1e300;
  }
}
