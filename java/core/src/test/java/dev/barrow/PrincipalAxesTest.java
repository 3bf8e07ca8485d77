package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SingularValueDecomposition;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrincipalAxesTest {
  /**
   * Noise, of which the first three columns are stretched by falling factors and mixed into the
   * others.
   */
  private static double[][] stretched(int rows, int width, double stretch) {
    double[][] values = Clouds.normal(new Random(width), rows, width);
    for (double[] row : values) {
      for (int column = width - 1; column >= 0; column--) {
        row[column] += 5 + row[column % 3] * Math.pow(stretch, 3 - column % 3);
      }
    }
    return values;
  }

  private static SingularValueDecomposition decomposed(double[][] values) {
    RealMatrix centred = MatrixUtils.createRealMatrix(values);
    for (int column = 0; column < values[0].length; column++) {
      centred.setColumnVector(
          column,
          centred.getColumnVector(column).mapSubtract(StatUtils.mean(centred.getColumn(column))));
    }
    return new SingularValueDecomposition(centred.scalarMultiply(1 / Math.sqrt(values.length)));
  }

  @ParameterizedTest
  @CsvSource({"50, 3, 2", "200, 40, 2", "60, 300, 2", "60, 300, 30", "5, 1000, 2"})
  void agreeWithASingularValueDecomposition(int rows, int width, double stretch) {
    double[][] values = stretched(rows, width, stretch);
    SingularValueDecomposition expected = decomposed(values);
    PrincipalAxes found = PrincipalAxes.of(Sample.of(values), 3);
    Sample projected = found.project(Sample.of(values));
    for (int axis = 0; axis < 3; axis++) {
      double variance = Math.pow(expected.getSingularValues()[axis], 2);
      assertThat(found.variances()[axis] / variance).isCloseTo(1, within(1e-8));
      assertThat(
              Math.abs(
                  MathArrays.linearCombination(
                      found.axes()[axis], expected.getV().getColumn(axis))))
          .isCloseTo(1, within(1e-8));
      assertThat(StatUtils.max(found.axes()[axis]))
          .isGreaterThan(-StatUtils.min(found.axes()[axis]));
      double squares = 0;
      for (int row = 0; row < rows; row++) {
        squares += Math.pow(projected.get(row, axis), 2) / rows;
      }
      assertThat(squares / variance).isCloseTo(1, within(1e-8));
    }
  }

  @Test
  void comeWithinAPercentOnWideNoise() {
    double[][] values = Clouds.normal(new Random(1), 300, 600);
    Sample noise = Sample.of(values);
    // So many axes come from the whole covariance.
    double[] exact = PrincipalAxes.of(noise, 30).variances();
    assertThat(PrincipalAxes.of(noise, 2).variances())
        .containsExactly(Arrays.copyOf(exact, 2), within(0.01 * exact[1]));
  }

  @ParameterizedTest
  @CsvSource({"4, 1", "400, 1", "4, 1e-170", "400, 1e170"})
  void twoWeightedPointsGiveTheirLineAtAnyScale(int width, double scale) {
    double[][] values = new double[3][width];
    values[1][0] = -3 * scale;
    values[1][2] = -4 * scale;
    values[2][1] = 1e300;
    PrincipalAxes found = PrincipalAxes.of(Sample.of(values).withWeights(1, 3, 0), 2);
    assertThat(Arrays.copyOf(found.axes()[0], 3))
        .containsExactly(new double[] {0.6, 0, 0.8}, within(1e-12));
    assertThat(MathArrays.linearCombination(found.axes()[0], found.axes()[1]))
        .isCloseTo(0, within(1e-12));
    if (scale == 1) {
      assertThat(found.variances()).containsExactly(new double[] {25 * 3 / 16.0, 0}, within(1e-12));
    }
  }

  @ParameterizedTest
  @CsvSource({"2", "300"})
  void onePointHasUnitAxesWithoutVariance(int width) {
    Sample point = Sample.of(new double[width], width);
    PrincipalAxes found = PrincipalAxes.of(point, 2);
    assertThat(found.variances()).containsOnly(0);
    assertThat(MathArrays.safeNorm(found.axes()[1])).isCloseTo(1, within(1e-12));
    assertThatThrownBy(() -> PrincipalAxes.of(point, width + 1))
        .hasMessageContaining("at most " + width);
    assertThatThrownBy(() -> found.project(Sample.of(new double[1])))
        .hasMessageContaining("1 columns");
  }
}
