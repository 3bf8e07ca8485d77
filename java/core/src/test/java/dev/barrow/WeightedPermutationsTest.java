package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.hypothesis.TwoSampleTest;
import dev.barrow.internal.Seeds;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

class WeightedPermutationsTest {
  private static final int ROWS = 7;

  private static List<ToDoubleBiFunction<Sample, Sample>> tests(int replicates, long seed) {
    TwoSampleTest test = TwoSampleTest.trimming(0).withReplicates(replicates).withSeed(seed);
    SmoothInference smooth = SmoothWasserstein.withSigma(1).withSeed(seed).inference(replicates);
    return List.of(
        (x, y) -> test.test(x, y).pValue(), (x, y) -> smooth.permutationTest(x, y).pValue());
  }

  private static Sample part(double[][] rows, double[] weights, int mask) {
    int[] own = IntStream.range(0, ROWS).filter(row -> (mask >> row & 1) == 1).toArray();
    return Sample.of(rows)
        .select(own)
        .withWeights(IntStream.of(own).mapToDouble(i -> weights[i]).toArray());
  }

  /** The p-values of all 21 ways to split seven rows into five and two, rising. */
  private static double[] ofAllSplits(
      ToDoubleBiFunction<Sample, Sample> test, double[][] rows, double[] weights) {
    return IntStream.range(0, 1 << ROWS)
        .filter(mask -> Integer.bitCount(mask) == 5)
        .mapToDouble(
            mask -> test.applyAsDouble(part(rows, weights, mask), part(rows, weights, ~mask)))
        .sorted()
        .toArray();
  }

  @Test
  void everySplitOfWeightedRowsHasItsOwnRank() {
    double[][] rows = Clouds.normal(new Random(1), ROWS, 1);
    double[] weights = {1, 30, 0.2, 4, 0.05, 9, 2};
    double[] ranks = IntStream.rangeClosed(1, 21).mapToDouble(rank -> rank / 21.0).toArray();
    for (ToDoubleBiFunction<Sample, Sample> test : tests(1999, 0)) {
      assertThat(ofAllSplits(test, rows, weights)).containsExactly(ranks, within(0.03));
    }
  }

  @Test
  void roundingBreaksNoTieBetweenSplits() {
    double[][] rows = {{1000.1}, {1000.1}, {1000.1}, {1000.2}, {1000.3}, {1000.3}, {1000.3}};
    double[] equal = {1, 1, 1, 1, 1, 1, 1};
    for (ToDoubleBiFunction<Sample, Sample> test : tests(1999, 0)) {
      // The two are both lowest or both highest in 6 splits, and those are equally far.
      assertThat(ofAllSplits(test, rows, equal)[0]).isCloseTo(6 / 21.0, within(0.03));
    }
  }

  /** Permuting the pooled weights rejects 7% here, which is 3 standard errors above the bound. */
  @Test
  void weightsOnOneSideAloneDoNotPassForAChange() {
    int[] rejections = new int[2];
    for (int seed = 0; seed < 1500; seed++) {
      Random random = Seeds.random(seed, 0);
      Sample x = Sample.of(Clouds.normal(random, 300, 1));
      Sample y = Clouds.unevenlyWeighted(random, 100);
      for (int i = 0; i < 2; i++) {
        rejections[i] += tests(19, seed).get(i).applyAsDouble(x, y) <= 0.05 ? 1 : 0;
      }
    }
    assertThat(Arrays.stream(rejections)).allMatch(count -> count >= 10 && count <= 75);
  }

  /** The standard error is 0.3 points, and an allowance of each side's own total rejects 6.5%. */
  @Test
  void theScreenKeepsTheLevelWhenWeightsFollowTheValues() {
    assertThat(rejectedBesideEighty(8, value -> Math.exp(2 * value))).isBetween(0.03, 0.055);
  }

  /** A screen that went on past a row that cannot go would leave it the most isolated one. */
  @Test
  void theScreenKeepsTheLevelOfASingleRow() {
    assertThat(rejectedBesideEighty(1, _ -> 1)).isBetween(0.03, 0.058);
  }

  private static double rejectedBesideEighty(int rows, DoubleUnaryOperator weightOf) {
    int trials = 6000;
    int rejections = 0;
    for (int seed = 0; seed < trials; seed++) {
      Random random = Seeds.random(seed, 0);
      List<Sample> pair =
          Stream.of(80, rows)
              .map(size -> Sample.of(Clouds.normal(random, size, 1)))
              .map(x -> x.withWeights(Arrays.stream(x.toArray()).map(weightOf).toArray()))
              .toList();
      TwoSampleTest test = TwoSampleTest.trimming(0.1).withReplicates(19).withSeed(seed);
      rejections += test.test(pair.get(0), pair.get(1)).pValue() <= 0.05 ? 1 : 0;
    }
    return (double) rejections / trials;
  }

  @Test
  void weightsOnOneSideAloneDoNotHideAShift() {
    Sample x = Sample.of(Clouds.map(Clouds.normal(new Random(1), 300, 1), value -> value + 1.5));
    Sample y = Clouds.unevenlyWeighted(new Random(2), 300);
    for (ToDoubleBiFunction<Sample, Sample> test : tests(99, 0)) {
      assertThat(test.applyAsDouble(x, y)).isEqualTo(0.01);
    }
  }

  @Test
  void weightsInOtherUnitsCostNoPower() {
    Sample x = Clouds.sample(1, 12, 1);
    Sample y = Sample.of(Clouds.map(Clouds.normal(new Random(2), 10, 1), value -> value + 1));
    for (ToDoubleBiFunction<Sample, Sample> test : tests(199, 0)) {
      assertThat(test.applyAsDouble(x, y.withWeights(MathArrays.scale(1e6, y.masses()))))
          .isEqualTo(test.applyAsDouble(x, y));
    }
  }
}
