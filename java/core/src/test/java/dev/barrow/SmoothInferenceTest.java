package dev.barrow;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.internal.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmoothInferenceTest {
  private static Sample normal(long seed, int rows, int d, double shift) {
    return Sample.of(
        Clouds.map(Clouds.normal(Seeds.random(seed, 7), rows, d), value -> value + shift));
  }

  /**
   * Under the null a p-value is uniform, so the mean of 60 lies within 0.12 of 0.55 at 9
   * replicates.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void pValuesAreUniformUnderTheNullAndSmallUnderAShift(int d) {
    double[] sums = new double[2];
    for (int trial = 0; trial < 60; trial++) {
      SmoothInference inference = SmoothWasserstein.withDefaultSigma().withSeed(trial).inference(9);
      Sample x = normal(trial, 100, d, 0);
      sums[0] += inference.goodnessOfFit(x, GaussianMixture.standard(d)).pValue() / 60;
      sums[1] += inference.permutationTest(x, normal(-1 - trial, 70, d, 0)).pValue() / 60;
    }
    assertThat(Arrays.stream(sums)).allMatch(mean -> Math.abs(mean - 0.55) < 0.12);
    SmoothInference inference = SmoothWasserstein.withDefaultSigma().inference(99);
    assertThat(
            inference.goodnessOfFit(normal(1, 100, d, 0.6), GaussianMixture.standard(d)).pValue())
        .isEqualTo(0.01);
    assertThat(inference.permutationTest(normal(1, 100, d, 0.8), normal(2, 70, d, 0)).pValue())
        .isEqualTo(0.01);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void theDistanceFromTheSourceFallsAsTheRootOfN(int d) {
    double[] means =
        IntStream.of(50, 800)
            .mapToDouble(
                n ->
                    IntStream.range(0, d > 3 ? 4 : 300 / d / d)
                        .mapToDouble(
                            trial ->
                                SmoothWasserstein.withSigma(2)
                                    .withTolerance(0.2)
                                    .estimate(normal(trial, n, d, 0), GaussianMixture.standard(d))
                                    .distance())
                        .average()
                        .orElseThrow())
            .toArray();
    assertThat(Math.log(means[1] / means[0]) / Math.log(16)).isBetween(-0.65, -0.35);
  }

  /** With many rows, any bias of the discretised norm would outweigh the sampling error. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void aLargeSampleFitsItsOwnDistribution(int d) {
    double mean =
        IntStream.range(0, 6)
            .mapToDouble(
                trial ->
                    SmoothWasserstein.withSigma(2)
                        .withSeed(trial)
                        .inference(19)
                        .goodnessOfFit(normal(trial, 30_000, d, 0), GaussianMixture.standard(d))
                        .pValue())
            .average()
            .orElseThrow();
    assertThat(mean).isBetween(0.2, 0.85);
  }

  /** A resample holds the far row k times, and the 95% quantile of |k − 1| is 2. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void oneFarRowSetsTheRadius(int d) {
    double[][] x = Clouds.normal(new Random(2), 5000, d);
    x[17][0] = 1e7;
    assertClose(
        SmoothWasserstein.withSigma(2).inference(399).confidenceBall(Sample.of(x), 0.95).radius(),
        2 * 1e7 / 5000,
        0.01);
  }

  /** Under a vast σ the distance is that of the means, whose limit law is |N(0, 1)|. */
  @Test
  void theLimitLawAndTheBallMatchTheCentralLimitTheorem() {
    Sample x = normal(3, 4000, 1, 0);
    SmoothInference inference = SmoothWasserstein.withSigma(1000).inference(1999);
    assertClose(inference.limitLaw(x).quantile(0.95), 1.96, 0.06);
    ConfidenceBall ball = inference.confidenceBall(x, 0.95);
    assertClose(ball.radius(), 1.96 / Math.sqrt(4000), 0.06);
    double mean =
        IntStream.range(0, 4000).mapToDouble(row -> x.get(row, 0)).average().orElseThrow();
    double[][] unit = {{1}};
    assertThat(ball.contains(GaussianMixture.of(new double[] {mean + 0.95 * ball.radius()}, unit)))
        .isTrue();
    assertThat(ball.contains(GaussianMixture.of(new double[] {mean + 1.05 * ball.radius()}, unit)))
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 5})
  void anIntervalHoldsTheTruthEvenWhenItIsZero(int d) {
    SmoothInference inference = SmoothWasserstein.withDefaultSigma().inference(39);
    Sample x = normal(4, 400, d, 0).withWeights(new Random(1).doubles(400, 1, 2).toArray());
    assertThat(inference.interval(x, normal(5, 300, d, 0), 0.95).lower()).isZero();
    ConfidenceInterval shifted = inference.interval(x, normal(5, 300, d, 1), 0.95);
    assertThat(Math.sqrt(d)).isBetween(shifted.lower(), shifted.upper());
    assertThat(shifted.lower()).isGreaterThan(0.5 * Math.sqrt(d));
  }

  @Test
  void tooLittleSmoothingIsRefusedOffTheLine() {
    Sample x = normal(6, 200, 5, 0);
    assertThatThrownBy(() -> SmoothWasserstein.withSigma(1).inference(99).confidenceBall(x, 0.95))
        .hasMessageContaining("too small for the bootstrap");
    assertThat(SmoothWasserstein.withSigma(2).inference(19).limitLaw(x).values())
        .hasSize(19)
        .isSorted();
    assertThat(
            SmoothWasserstein.withSigma(1e-6)
                .inference(19)
                .limitLaw(normal(6, 200, 1, 0))
                .quantile(0.5))
        .isPositive();
  }

  @Test
  void constantDataHasAPValueOfOne() {
    Sample constant = Sample.of(new double[30], 3);
    assertThat(
            SmoothWasserstein.withDefaultSigma()
                .inference(19)
                .permutationTest(constant, constant)
                .pValue())
        .isOne();
  }

  @Test
  void aSeedGivesOneResultAtAnyThreadCountWithProgress() {
    Sample x = normal(7, 3000, 4, 0);
    List<Double> heard = new ArrayList<>();
    SmoothWasserstein smooth = SmoothWasserstein.withSigma(2).withSeed(3);
    try (Device serial = Device.openCpu(1)) {
      assertThat(smooth.withProgress(heard::add).inference(50).limitLaw(x).values())
          .isEqualTo(smooth.on(serial).inference(50).limitLaw(x).values());
    }
    assertThat(heard).isSorted().endsWith(1.0);
  }

  @Test
  void concentrationBoundsFollowTheirFormulas() {
    Concentration bounds = Concentration.of(100, 4, 0.5);
    assertClose(bounds.bounded(0.3, 2), Math.exp(-2.25), 1e-14);
    assertClose(bounds.subExponential(1, 2, 4, 0.5, 1), Math.exp(-10) + 3 * Math.exp(-5), 1e-14);
    assertClose(bounds.polynomial(1, 2, 4, 2, 9), Math.exp(-10) + 2e-3, 1e-14);
    assertThat(bounds.polynomial(1e-3, 2, 4, 2, 9)).isOne();
  }
}
