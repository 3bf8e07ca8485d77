package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrimmingCurveTest {
  /**
   * Normal rows, of which the first {@code share} are moved by {@code far}, and the rest by {@code
   * shift}.
   */
  private static Sample dirty(Random random, int d, double share, double far, double shift) {
    double[][] points = Clouds.normal(random, 500, d);
    IntStream.range(0, 500)
        .forEach(row -> points[row][0] += row < Math.round(500 * share) ? far : shift);
    return Sample.of(points);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 20})
  void theCurveIsExactFallingAndConvex(int d) {
    Random random = new Random(d);
    Sample x = dirty(random, d, 0.1, 1e9, 0);
    Sample y = dirty(random, d, 0, 0, 1);
    Curve curve = TrimmingCurve.ofOrder(2).upTo(0.5).trace(x, y);
    double[] eps = curve.eps();
    double[] cost = curve.cost();
    assertThat(eps)
        .isSorted()
        .doesNotHaveDuplicates()
        .startsWith(0)
        .endsWith(0.5)
        .hasSizeGreaterThan(6);
    double slope = Double.NEGATIVE_INFINITY;
    for (int i = 1; i < eps.length; i++) {
      Clouds.assertClose(
          cost[i], RobustWasserstein.ofOrder(2).trimming(eps[i]).solve(x, y).cost(), 1e-10);
      double next = (cost[i] - cost[i - 1]) / (eps[i] - eps[i - 1]);
      assertThat(next).isStrictlyBetween(slope, 0.0);
      slope = next;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1,1,0.02,0,30",
    "1,2,0.25,0.1,30",
    "2,2,0.04,0.04,1e3",
    "1,8,0,0.1,1e200",
    "2,32,0.02,0.2,50"
  })
  void theElbowFindsEachSidesShare(double p, int d, double first, double second, double far) {
    for (int seed = 0; seed < 4; seed++) {
      Random random = new Random(seed);
      Elbow elbow =
          TrimmingCurve.ofOrder(p)
              .trace(dirty(random, d, first, far, 0), dirty(random, d, second, -far, 1))
              .elbow();
      assertThat(elbow.eps()).isCloseTo(Math.max(first, second), within(0.01));
      assertThat(elbow.firstShare()).isCloseTo(first, within(0.01));
      assertThat(elbow.secondShare()).isCloseTo(second, within(0.01));
    }
  }

  @ParameterizedTest
  @CsvSource({"1,0", "1,1", "2,0", "2,3", "8,0.5", "8,100"})
  void cleanDataHasNoElbow(int d, double shift) {
    for (int seed = 0; seed < 8; seed++) {
      Random random = new Random(seed);
      Curve curve =
          TrimmingCurve.ofOrder(1).trace(dirty(random, d, 0, 0, 0), dirty(random, d, 0, 0, shift));
      assertThat(curve.elbow()).isEqualTo(new Elbow(0, 0, 0));
    }
  }

  /** At order 1 this curve has a true corner, where the samples' overlap is used up. */
  @Test
  void aShiftedIntervalHasNoElbow() {
    Random random = new Random(2);
    for (int trial = 0; trial < 10; trial++) {
      Sample x = Sample.of(random.doubles(500).toArray());
      Sample y = Sample.of(random.doubles(500, 0.2, 1.2).toArray());
      assertThat(TrimmingCurve.ofOrder(1).trace(x, y).elbow().eps()).isZero();
    }
  }

  @Test
  void clustersThatDifferByChanceAreToldFromOnesThatDoNot() {
    Random random = new Random(1);
    TrimmingCurve curve = TrimmingCurve.ofOrder(1);
    Sample even = dirty(random, 2, 0.5, 40, 0);
    assertThat(curve.trace(even, dirty(random, 2, 0.53, 40, 0)).elbow().eps()).isZero();
    assertThat(curve.trace(even, dirty(random, 2, 0.7, 40, 0)).elbow().eps())
        .isCloseTo(0.2, within(0.01));
  }

  @Test
  void equalAndConstantSamplesAreHandled() {
    Sample constant = Sample.of(new double[50]);
    Curve flat = TrimmingCurve.ofOrder(1).trace(constant, constant);
    assertThat(flat.cost()).containsOnly(0);
    assertThat(flat.elbow().eps()).isZero();
    double[] withSentinels = new double[50];
    withSentinels[3] = withSentinels[9] = -9999;
    assertThat(TrimmingCurve.ofOrder(1).trace(constant, Sample.of(withSentinels)).elbow())
        .isEqualTo(new Elbow(0.04, 0, 0.04));
  }
}
