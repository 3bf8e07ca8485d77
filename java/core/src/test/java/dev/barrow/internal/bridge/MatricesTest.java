package dev.barrow.internal.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.Device;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Flat;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.correlation.Covariance;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatricesTest {
  private final Matrices matrices = new Matrices(Internals.opened(Device.cpu()));

  private static void assertClose(double[] actual, RealMatrix expected) {
    assertThat(actual).containsExactly(MathArrays.concatenate(expected.getData()), within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "31, 5", "300, 33", "1100, 70"})
  void agreeWithHipparchus(int rows, int width) {
    double[][] values = Clouds.normal(new Random(rows), rows, width);
    RealMatrix data = MatrixUtils.createRealMatrix(values);
    double[] flat = MathArrays.concatenate(values);
    double[] columns = Flat.transposed(flat, width);
    assertClose(matrices.products(columns, columns, rows), data.transposeMultiply(data));

    Sample sample = Sample.of(values);
    double[] mean = matrices.mean(Internals.rowsOf(sample), sample.masses());
    RealMatrix expected = new Covariance(data, false).getCovarianceMatrix();
    double[] covariance =
        matrices.covariance(Internals.rowsOf(sample), sample.masses(), mean, 1, false);
    assertClose(covariance, expected);
    assertThat(
            matrices
                .covariance(Internals.rowsOf(sample), sample.masses(), mean, 2, true)[width - 1])
        .isCloseTo(expected.getEntry(width - 1, width - 1) / 4, within(1e-12));

    double[] vectors = covariance.clone();
    RealMatrix variances = MatrixUtils.createRealDiagonalMatrix(Matrices.decompose(width, vectors));
    RealMatrix turn = MatrixUtils.createRealMatrix(Flat.split(vectors, width));
    assertClose(covariance, turn.transposeMultiply(variances).multiply(turn));

    double[] inverse = new double[width * width];
    Matrices.factor(width, covariance, inverse);
    assertClose(covariance, new CholeskyDecomposition(expected).getL());
    double[] ones = DoubleStream.generate(() -> 1).limit(width).toArray();
    // The mean squared Mahalanobis distance of a sample is its dimension.
    assertThat(
            StatUtils.mean(matrices.mappedSquares(Internals.rowsOf(sample), mean, ones, inverse)))
        .isCloseTo(width, within(1e-9));
  }

  @Test
  void aRowWithoutAShareIsNotRead() {
    Sample sample = Sample.of(new double[][] {{-1e308, 1e308}, {0.1, 1}, {0.1, 3}});
    double[] shares = {0, 0.5, 0.5};
    double[] mean = matrices.mean(Internals.rowsOf(sample), shares);
    assertThat(mean).containsExactly(0.1, 2);
    assertThat(matrices.covariance(Internals.rowsOf(sample), shares, mean, 1, false))
        .containsExactly(new double[] {0, 0, 0, 1}, within(1e-15));
    assertThat(
            matrices.mappedSquares(
                Internals.rowsOf(sample), mean, new double[] {0.5, 0.5}, new double[] {1, 1}))
        .containsExactly(1e300, 4, 4);
  }
}
