package dev.barrow;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RobustWassersteinTest {
  @ParameterizedTest
  @MethodSource("dev.barrow.Case#robust")
  void matchesTheReferenceValues(Case known) {
    for (RobustWasserstein.Solver solver : RobustWasserstein.Solver.values()) {
      Transport transport =
          RobustWasserstein.ofOrder(known.p())
              .trimming(known.trimming())
              .withSolver(solver)
              .solve(known.first(), known.second());
      assertClose(transport.cost(), known.cost(), 1e-9);
      assertClose(transport.distance(), known.distance(), 1e-9);
      assertThat(transport.dualityGap()).isBetween(0.0, 1e-9 * known.cost());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 700})
  void howFarATrimmedOutlierLiesChangesNothing(int rows) {
    double[][] x = Clouds.normal(new Random(1), rows, 3);
    Sample y = Clouds.sample(2, rows - 7, 3);
    int outliers = rows / 10;
    Sample clean = Sample.of(Arrays.copyOfRange(x, outliers, rows));
    double expected = RobustWasserstein.ofOrder(2).solve(clean, y).distance();
    for (double far : new double[] {1e6, 1e9, -1e16, 1e150, Double.MAX_VALUE}) {
      for (int row = 0; row < outliers; row++) {
        x[row][row % 3] = far / (1 + row);
      }
      Transport transport = RobustWasserstein.ofOrder(2).trimming(0.1, 0).solve(Sample.of(x), y);

      assertClose(transport.rescaledDistance(), expected, 1e-11);
      double[] trimmed = transport.trimmedFromFirst();
      assertThat(IntStream.range(0, rows).filter(row -> trimmed[row] > 0))
          .isEqualTo(IntStream.range(0, outliers).boxed().toList());
      assertThat(transport.trimmedFromSecond()).containsOnly(0);
    }
  }

  @Test
  void anEpsSummedFromWeightsTrimsExactlyThoseRows() {
    Random random = new Random(3);
    for (int trial = 0; trial < 50; trial++) {
      double[][] x = Clouds.normal(random, 60, 2);
      double[] weights = random.doubles(60).toArray();
      x[0][0] = x[1][1] = x[2][0] = 1e12;
      double eps = (weights[0] + weights[1] + weights[2]) / Arrays.stream(weights).sum();
      Sample y = Clouds.sample(trial, 50, 2);
      Sample clean =
          Sample.of(Arrays.copyOfRange(x, 3, 60)).withWeights(Arrays.copyOfRange(weights, 3, 60));
      RobustWasserstein plain = RobustWasserstein.ofOrder(2);
      assertClose(
          plain.trimming(eps, 0).solve(Sample.of(x).withWeights(weights), y).rescaledDistance(),
          plain.solve(clean, y).distance(),
          1e-10);
    }
  }

  @Test
  void aTinyWeightFarAwayStillCounts() {
    Sample x = Sample.of(new double[][] {{0, 0}, {1e15, 0}}).withWeights(1, 1e-20);
    Sample y = Sample.of(new double[][] {{0, 0}});
    assertClose(RobustWasserstein.ofOrder(2).solve(x, y).cost(), 1e10, 1e-12);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-300, 1e-30, 1, 1e30, 1e300})
  void aLargeOrderNearsTheLongestMoveInAnyUnit(double unit) {
    Sample x = Sample.of(new double[][] {{0, 0}, {10 * unit, 0}});
    Sample y = Sample.of(new double[][] {{0, unit}, {10 * unit, 3 * unit}});
    assertClose(
        RobustWasserstein.ofOrder(5000).solve(x, y).distance(),
        3 * unit * Math.pow(0.5, 1.0 / 5000),
        1e-12);
  }

  @Test
  void trimmingEverythingCostsNothing() {
    Transport transport =
        RobustWasserstein.ofOrder(1)
            .trimming(1)
            .solve(Clouds.sample(1, 4, 2), Clouds.sample(2, 5, 2));
    assertThat(transport.distance()).isZero();
    assertThat(transport.plan().size()).isZero();
    assertThat(transport.trimmedFromFirst()).containsOnly(0.25);
  }

  @Test
  void metricsHaveTheirTextbookValues() {
    Sample x = Sample.of(new double[][] {{3, 0}});
    Sample y = Sample.of(new double[][] {{6, 4}});
    double[] expected = {5, 7, 4, 1 - 6 / Math.sqrt(52)};
    for (Metric metric : Metric.values()) {
      Transport transport = RobustWasserstein.ofOrder(3).withMetric(metric).solve(x, y);
      assertClose(transport.distance(), expected[List.of(Metric.values()).indexOf(metric)], 1e-14);
      assertClose(transport.cost(), Math.pow(transport.distance(), 3), 1e-14);
    }
  }

  @ParameterizedTest
  @EnumSource(Metric.class)
  void theGradientIsTheCostsDerivative(Metric metric) {
    double[][] x = Clouds.normal(new Random(4), 7, 3);
    double[][] y = Clouds.normal(new Random(5), 9, 3);
    RobustWasserstein distance = RobustWasserstein.ofOrder(1.5).trimming(0.2).withMetric(metric);
    Clouds.assertGradient(
        x,
        y,
        distance.solve(Sample.of(x), Sample.of(y)).gradient(),
        (a, b) -> distance.solve(a, b).cost());
  }

  @Test
  void floatsAndBorrowedBuffersGiveTheValueOfTheirNumbers() {
    FloatBuffer buffer =
        ByteBuffer.allocateDirect(4 * 1500).order(ByteOrder.nativeOrder()).asFloatBuffer();
    Sample borrowed = Sample.wrap(buffer.position(300), 12);
    Sample other = Clouds.sample(6, 90, 12);
    RobustWasserstein distance = RobustWasserstein.ofOrder(1).trimming(0.1);
    Random random = new Random(7);
    for (int refill = 0; refill < 2; refill++) {
      float[] floats = new float[1200];
      double[] doubles = new double[1200];
      for (int i = 0; i < floats.length; i++) {
        floats[i] = (float) random.nextGaussian();
        doubles[i] = floats[i];
      }
      buffer.put(300, floats);
      double expected = distance.solve(Sample.of(doubles, 12), other).cost();
      assertClose(distance.solve(borrowed, other).cost(), expected, 1e-13);
      assertClose(distance.solve(Sample.of(floats, 12), other).cost(), expected, 1e-13);
      assertThat(distance.solve(Sample.of(floats, 12), borrowed).cost()).isZero();
    }
  }

  @Test
  void eachColumnIsScoredByItselfAndALinesPlanOutlivesItsDevice() {
    double[][] x = Clouds.normal(new Random(9), 600, 5);
    double[][] y = Clouds.normal(new Random(10), 450, 5);
    x[3][2] = -1e16;
    RobustWasserstein distance = RobustWasserstein.ofOrder(1.5).trimming(0.05, 0.1);
    double[] columns = distance.columnDistances(Sample.of(x), Sample.of(y));
    for (int column = 0; column < 5; column++) {
      int axis = column;
      Sample first = Sample.of(Arrays.stream(x).mapToDouble(row -> row[axis]).toArray());
      Sample second = Sample.of(Arrays.stream(y).mapToDouble(row -> row[axis]).toArray());
      Transport line;
      try (Device device = Device.openCpu(1)) {
        line = distance.on(device).prepare(first).solve(second);
      }
      double expected =
          distance.withSolver(RobustWasserstein.Solver.LEMON).solve(first, second).distance();
      assertClose(columns[column], expected, 1e-11);
      assertClose(line.distance(), expected, 1e-11);
      assertClose(Arrays.stream(line.trimmedFromSecond()).sum(), 0.1, 1e-12);
    }
  }

  @Test
  void aSparseListUsesOnlyItsPairs() {
    SparseCosts costs =
        SparseCosts.of(2, 2, new int[] {0, 1, 1}, new int[] {1, 0, 1}, new double[] {9, 16, 0});
    assertClose(RobustWasserstein.ofOrder(2).solve(costs).distance(), Math.sqrt(12.5), 1e-15);
    assertThat(RobustWasserstein.ofOrder(2).trimming(0.5).solve(costs).cost()).isZero();
  }

  @Test
  void roundedWeightsDoNotMakeASparseListInfeasible() {
    SparseCosts costs =
        SparseCosts.of(3, 2, new int[] {0, 1, 2}, new int[] {0, 0, 1}, new double[] {1, 2, 3})
            .withWeights(new double[] {0.1, 0.2, 0.7}, new double[] {0.3, 0.7});
    assertClose(RobustWasserstein.ofOrder(1).solve(costs).cost(), 2.6, 1e-14);
  }

  /** At this size the number of pairs passes 2^31. A translate's plan is the identity. */
  @Test
  void solvesMorePairsThanAnIntCanCount() {
    double[][] x = Clouds.normal(new Random(8), 47_000, 2);
    double[][] y = Clouds.map(x, value -> value + 0.001);
    Transport transport = RobustWasserstein.ofOrder(2).solve(Sample.of(x), Sample.of(y));
    assertThat(transport.cost()).isCloseTo(2e-6, within(1e-15));
    Plan plan = transport.plan();
    assertThat(IntStream.range(0, plan.size()))
        .allMatch(k -> plan.firstRow(k) == plan.secondRow(k));
  }
}
