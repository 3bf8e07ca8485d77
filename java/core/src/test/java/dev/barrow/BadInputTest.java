package dev.barrow;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class BadInputTest {
  private static final RobustWasserstein EXACT = RobustWasserstein.ofOrder(1);
  private static final Sample THREE = Sample.of(new double[] {1, 2, 3});

  private static void assertRefused(ThrowingCallable call, String... parts) {
    assertThatThrownBy(call)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(parts);
  }

  @Test
  void coordinatesMustBeFiniteAndFillTheirRows() {
    assertRefused(() -> Sample.of(new double[][] {{1, 2}, {3, Double.NaN}}), "[1][1]", "NaN");
    assertRefused(() -> Sample.of(new float[] {0, Float.NEGATIVE_INFINITY}, 1), "index 1", "-Inf");
    assertRefused(() -> Sample.of(new double[0][]), "empty");
    assertRefused(() -> Sample.of(new double[][] {{}}), "empty");
    assertRefused(() -> Sample.of(new double[][] {{1, 2}, {3}}), "index 1", "1 columns");
    assertRefused(() -> Sample.of(new double[5], 2), "5 numbers", "rows of 2");
    assertRefused(() -> EXACT.solve(THREE, Clouds.sample(1, 3, 2)), "1 columns", "has 2");
    assertRefused(
        () -> EXACT.withMetric(Metric.COSINE).solve(THREE, Sample.of(new double[] {1, 0})),
        "index 1 of the second",
        "zeros");
  }

  @Test
  void weightsMustBeUsable() {
    assertRefused(() -> THREE.withWeights(1, -1, 1), "weight at index 1", "-1.0");
    assertRefused(() -> THREE.withWeights(1, 1, Double.NaN), "weight at index 2", "NaN");
    assertRefused(() -> THREE.withWeights(0, 0, 0), "weights are zero");
    assertRefused(() -> THREE.withWeights(1, 1), "2 weights for 3 rows");
  }

  @Test
  void optionsAreCheckedAtOnce() {
    assertRefused(() -> RobustWasserstein.ofOrder(0.5), "0.5");
    assertRefused(() -> RobustWasserstein.ofOrder(Double.NaN), "NaN");
    assertRefused(() -> EXACT.trimming(1.5), "1.5");
    assertRefused(() -> EXACT.trimming(0, Double.NaN), "NaN");
    assertRefused(() -> Device.openCpu(0), "threads");
  }

  @Test
  void aBorrowedBufferIsCheckedInEveryCall() {
    assertRefused(() -> Sample.wrap(DoubleBuffer.allocate(4), 1), "direct");
    DoubleBuffer buffer =
        ByteBuffer.allocateDirect(32).order(ByteOrder.nativeOrder()).asDoubleBuffer();
    Sample borrowed = Sample.wrap(buffer, 1);
    buffer.put(2, Double.NaN);
    assertRefused(() -> EXACT.solve(borrowed, THREE), "index 2", "NaN");
  }

  @Test
  void costsMustBeUsable() {
    assertRefused(() -> CostMatrix.of(new double[][] {{0, -2}}), "cost at index [0][1]", "-2.0");
    assertRefused(
        () -> SparseCosts.of(2, 2, new int[] {0}, new int[] {2}, new double[] {1}),
        "index 0",
        "row 2");
    assertRefused(
        () -> SparseCosts.of(2, 2, new int[2], new int[1], new double[1]), "2 first rows");
  }

  @Test
  void anInfeasibleListNamesAStrandedRow() {
    SparseCosts costs = SparseCosts.of(2, 1, new int[] {0}, new int[] {0}, new double[] {1});
    assertThatThrownBy(() -> EXACT.solve(costs))
        .isInstanceOf(InfeasibleException.class)
        .hasMessageContaining("index 1 of the first sample");
  }

  @Test
  void aProblemOverTheBudgetIsRefused() {
    Sample large = Clouds.sample(1, 50_000, 2);
    try (Device small = Device.openCpu(1, 1 << 20)) {
      assertThatThrownBy(() -> EXACT.on(small).solve(large, large))
          .isInstanceOf(InsufficientMemoryException.class)
          .hasMessageContaining("budget is 1 MiB");
    }
    assertThatThrownBy(() -> EXACT.withSolver(RobustWasserstein.Solver.LEMON).solve(large, large))
        .isInstanceOf(InsufficientMemoryException.class)
        .hasMessageContaining("2^31 pairs");
  }
}
