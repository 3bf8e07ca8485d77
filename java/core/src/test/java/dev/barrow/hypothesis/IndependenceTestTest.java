package dev.barrow.hypothesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.Clouds;
import dev.barrow.Metric;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.internal.Seeds;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IndependenceTestTest {
  private static final IndependenceTest TEST =
      IndependenceTest.trimming(0.1).withProjections(8).withReplicates(19);

  private static long rejections(
      IndependenceTest test, int trials, int rows, BiConsumer<double[][], double[][]> change) {
    return IntStream.range(0, trials)
        .filter(seed -> {
          Random random = Seeds.random(seed, 0);
          double[][] x = Clouds.normal(random, rows, 1);
          double[][] y = Clouds.normal(random, rows, 2);
          change.accept(x, y);
          return test.withSeed(seed).test(Sample.of(x), Sample.of(y)).pValue() <= 0.05;
        })
        .count();
  }

  private static void spoil(double[][] x, double[][] y) {
    TwoSampleTestTest.move(x, x.length / 10, 1e9);
    TwoSampleTestTest.move(y, y.length / 10, -1e9);
  }

  @Test
  void holdsItsLevelWhenTheSameRowsAreJunk() {
    assertThat(rejections(TEST, 200, 100, IndependenceTestTest::spoil)).isBetween(2L, 20L);
    assertThat(
            rejections(TEST.withStatistic(Statistic.EXACT), 100, 20, IndependenceTestTest::spoil))
        .isLessThanOrEqualTo(13);
    assertThat(rejections(TEST.conservative(), 50, 100, IndependenceTestTest::spoil)).isZero();
    for (boolean isBinary : new boolean[] {false, true}) {
      BiConsumer<double[][], double[][]> filler =
          (x, y) -> {
            for (double[][] rows : List.of(x, y)) {
              Arrays.setAll(
                  rows, row -> isBinary ? new double[] {rows[row][0] > -0.5 ? 1 : 0} : rows[row]);
              TwoSampleTestTest.fill(rows, 0);
            }
          };
      assertThat(rejections(TEST, 200, 300, filler)).isLessThanOrEqualTo(20);
    }
  }

  @Test
  void findsDependenceWithoutCorrelationInAnyUnits() {
    BiConsumer<double[][], double[][]> parabola =
        (x, y) -> {
          Arrays.setAll(
              y,
              row ->
                  new double[] {1e-6 * (x[row][0] * x[row][0] + 0.5 * y[row][0]), 1e6 * y[row][1]});
          spoil(x, y);
        };
    assertThat(rejections(TEST, 20, 400, parabola)).isGreaterThanOrEqualTo(18);
  }

  @Test
  void thresholdStatisticHasTheCorrectedTrimmingAndTheLargerDistance() {
    double[][] x = Clouds.normal(new Random(1), 20, 1);
    double[][] y = Clouds.normal(new Random(2), 20, 1);
    spoil(x, y);
    double[][] joint = new double[20][];
    double[][] product = new double[400][];
    Arrays.setAll(joint, i -> new double[] {x[i][0], y[i][0]});
    Arrays.setAll(product, i -> new double[] {x[i / 20][0], y[i % 20][0]});
    double expected =
        RobustWasserstein.ofOrder(1)
            .withMetric(Metric.CHEBYSHEV)
            .trimming(0.1, 0.19)
            .solve(Sample.of(joint), Sample.of(product))
            .distance();
    IndependenceTest exact = IndependenceTest.trimming(0.1);
    Clouds.assertClose(
        exact.thresholdTest(Sample.of(x), Sample.of(y), 1).statistic(), expected, 1e-6);
    Sample turned =
        Sample.of(
            Arrays.stream(y)
                .map(row -> new double[] {0.6 * row[0], 0.8 * row[0]})
                .toArray(double[][]::new));
    Clouds.assertClose(exact.thresholdTest(Sample.of(x), turned, 1).statistic(), expected, 1e-6);
    assertThat(expected).isLessThan(1);
  }

  @Test
  void aDrawFromTheProductStaysBounded() {
    for (int rows : new int[] {150, 1000, 20_000}) {
      double[][] x = Clouds.normal(new Random(1), rows, 2);
      double[][] y = Clouds.normal(new Random(2), rows, 1);
      spoil(x, y);
      assertThat(
              IndependenceTest.trimming(0.1)
                  .thresholdTest(Sample.of(x), Sample.of(y), 0.3)
                  .rejects())
          .isFalse();
    }
  }

  @Test
  void constantDataGivesZeroAndOne() {
    Sample constant = Sample.of(new double[40][2]);
    for (Sample other : List.of(constant, Clouds.sample(1, 40, 1))) {
      assertThat(TEST.test(constant, other).statistic()).isZero();
      assertThat(TEST.test(constant, other).pValue()).isEqualTo(1);
    }
    assertThatThrownBy(() -> TEST.test(constant, Clouds.sample(1, 41, 1)))
        .hasMessageContaining("41");
  }
}
