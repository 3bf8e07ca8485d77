package dev.barrow.hypothesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.Device;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SlicedWasserstein;
import dev.barrow.estimate.Family;
import dev.barrow.internal.Seeds;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TwoSampleTestTest {
  private static final TwoSampleTest TEST = TwoSampleTest.trimming(0.1).withReplicates(19);

  /** Rejects in how many of 200 trials. At level 0.05, more than 20 has a chance of 0.1%. */
  private static long rejections(
      TwoSampleTest test, int n, int m, int d, BiConsumer<double[][], Integer> change) {
    return IntStream.range(0, 200)
        .filter(seed -> {
          Random random = Seeds.random(seed, 0);
          double[][] x = Clouds.normal(random, n, d);
          double[][] y = Clouds.normal(random, m, d);
          change.accept(x, 1);
          change.accept(y, -1);
          return test.withSeed(seed).test(Sample.of(x), Sample.of(y)).pValue() <= 0.05;
        })
        .count();
  }

  static void fill(double[][] rows, double place) {
    for (int row = 0; row < rows.length / 10; row++) {
      Arrays.fill(rows[row], 0);
      rows[row][0] = place;
    }
  }

  static void move(double[][] rows, int count, double shift) {
    for (int row = 0; row < count; row++) {
      rows[row][0] += shift;
    }
  }

  @Test
  void holdsItsLevelUnderOutliersAndPlaceholders() {
    assertThat(rejections(TEST, 60, 60, 8, (rows, sign) -> {})).isBetween(2L, 20L);
    assertThat(rejections(TEST, 60, 60, 8, (rows, sign) -> move(rows, 6, 1e9 * sign)))
        .isBetween(2L, 20L);
    assertThat(rejections(TEST, 30, 100, 8, (rows, sign) -> fill(rows, 2 * sign)))
        .isBetween(2L, 20L);
    assertThat(
            rejections(
                TEST.withProjections(8), 600, 400, 2, (rows, sign) -> fill(rows, sign > 0 ? 0 : 1)))
        .isBetween(2L, 20L);
  }

  @Test
  void holdsItsLevelWhenAPlaceholderIsAnOrdinaryValue() {
    BiConsumer<double[][], Integer> counts =
        (rows, sign) -> {
          Arrays.stream(rows).forEach(row -> row[0] = Math.rint(2 * row[0]));
          fill(rows, sign > 0 ? 0 : 2);
        };
    assertThat(rejections(TEST, 2000, 1500, 1, counts)).isLessThanOrEqualTo(20);
  }

  @Test
  void conservativeModeHoldsAgainstMirroredTails() {
    BiConsumer<double[][], Integer> mirror =
        (rows, sign) -> {
          Arrays.sort(rows, Comparator.comparingDouble(row -> sign * row[0]));
          Arrays.stream(rows, 0, rows.length / 10).forEach(row -> row[0] *= -1);
        };
    assertThat(rejections(TEST.conservative(), 200, 200, 1, mirror)).isLessThanOrEqualTo(20);
    assertThat(
            rejections(
                TEST.conservative(), 200, 200, 1, (rows, sign) -> move(rows, 200, 0.6 * sign)))
        .isGreaterThan(190);
  }

  @Test
  void findsAShiftBesideOutliersAndAmongTies() {
    BiConsumer<double[][], Integer> shifted =
        (rows, sign) -> {
          move(rows, 80, 0.375 * sign);
          move(rows, 8, 50 * sign);
        };
    assertThat(rejections(TEST, 80, 80, 2, shifted)).isGreaterThan(168);
    assertThat(
            rejections(
                TEST,
                2000,
                2000,
                1,
                (rows, sign) ->
                    Arrays.stream(rows)
                        .forEach(row -> row[0] = Math.rint(100 * row[0] + 8 * sign))))
        .isGreaterThan(170);
  }

  @Test
  void findsMoreJunkThanEpsAllows() {
    for (int seed = 0; seed < 2; seed++) {
      double[][] y = Clouds.normal(new Random(1), 200, 2);
      move(y, 40, 1000);
      for (int row = 0; seed == 1 && row < 40; row++) {
        y[row] = new double[] {-9999, -9999};
      }
      assertThat(TEST.test(Clouds.sample(2, 200, 2), Sample.of(y)).pValue()).isEqualTo(0.05);
    }
    Sample fewAndFar =
        Sample.of(Clouds.map(Clouds.normal(new Random(3), 20, 2), value -> value + 100));
    assertThat(TEST.test(Clouds.sample(2, 600, 2), fewAndFar).pValue()).isEqualTo(0.05);
  }

  @Test
  void withoutTrimmingItIsThePermutationTest() {
    // Two of the 20 ways to split these six rows are as far apart as the given one.
    PermutationResult result =
        TwoSampleTest.trimming(0)
            .withReplicates(19_999)
            .test(Sample.of(new double[] {0, 1, 2}), Sample.of(new double[] {10, 11, 12}));
    assertThat(result.statistic()).isCloseTo(10, within(1e-12));
    assertThat(result.pValue()).isCloseTo(0.1, within(0.007));
    assertThat(result.setAsideFromFirst()).isEmpty();
  }

  @Property(tries = 60, seed = "1")
  void theStatisticIsTheDistance(@ForAll long seed) {
    Random random = new Random(seed);
    int d = 1 + random.nextInt(3);
    Sample x = Clouds.awkward(random, 150, d);
    Sample y = Clouds.awkward(random, 150, d);
    TwoSampleTest test =
        TwoSampleTest.trimming(0).withReplicates(1 + random.nextInt(20)).withSeed(seed);
    assertThat(test.test(x, y).statistic())
        .isCloseTo(RobustWasserstein.ofOrder(1).solve(x, y).distance(), within(1e-10));
    PermutationResult sliced = test.withProjections(11).test(x, y);
    assertThat(sliced.statistic())
        .isCloseTo(
            SlicedWasserstein.ofOrder(1).withProjections(11).withSeed(seed).solve(x, y).distance(),
            within(1e-10));
    double p = Clouds.anyOrder(random);
    Clouds.assertClose(
        test.withProjections(11).withOrder(p).test(x, y).statistic(),
        SlicedWasserstein.ofOrder(p).withProjections(11).withSeed(seed).solve(x, y).distance(),
        1e-10);
    // An order just above 1 takes the same permutations through the line's solver.
    assertThat(sliced.replicates())
        .containsExactly(
            test.withProjections(11).withOrder(1 + 1e-12).test(x, y).replicates(), within(1e-9));
    assertThat(TwoSampleTest.trimming(0.25).withReplicates(5).test(x, y).pValue())
        .isBetween(1 / 6.0, 1.0);
  }

  @Test
  void equalSamplesGiveZeroAndOne() {
    for (Sample sample :
        List.of(
            Sample.of(new double[30][3]), Sample.of(new double[1][1]), Clouds.sample(1, 50, 2))) {
      for (TwoSampleTest test : List.of(TEST, TEST.conservative(), TEST.withProjections(4))) {
        assertThat(test.test(sample, sample).statistic()).isCloseTo(0, within(1e-14));
        assertThat(test.test(sample, sample).pValue()).isEqualTo(1);
      }
    }
  }

  @Test
  void threadsDoNotChangeTheResult() {
    Sample x = Clouds.sample(1, 900, 3);
    Sample y = Clouds.sample(2, 700, 3);
    try (Device one = Device.openCpu(1);
        Device eight = Device.openCpu(8)) {
      assertThat(TEST.on(one).test(x, y).replicates())
          .isEqualTo(TEST.on(eight).test(x, y).replicates());
    }
  }

  @Test
  void theThresholdPassesJunkAndNotAShift() {
    double[][] far = Clouds.normal(new Random(2), 100, 2);
    move(far, 10, 1e9);
    Family family = Family.boundedCovariance().withScale(1);
    ThresholdResult result = TEST.thresholdTest(Clouds.sample(1, 100, 2), Sample.of(far), family);
    assertThat(result.threshold()).isBetween(3.8, 3.9);
    assertThat(result.rejects()).isFalse();
    move(far, 100, 10);
    assertThat(TEST.thresholdTest(Clouds.sample(1, 100, 2), Sample.of(far), family).rejects())
        .isTrue();
    assertThatThrownBy(() -> TwoSampleTest.trimming(0.3)).hasMessageContaining("0.25");
  }
}
