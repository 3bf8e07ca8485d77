package dev.barrow;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.internal.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.distribution.discrete.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SmoothInferenceTest {
  private static Sample normal(long seed, int rows, int d, double shift) {
    return Sample.of(
        Clouds.map(Clouds.normal(Seeds.random(seed, 7), rows, d), value -> value + shift));
  }

  /** At each tenth, the share that is rejected must lie within 3.5 standard errors of it. */
  private static void assertUniform(double[] pValues) {
    for (int tenths = 1; tenths < 10; tenths++) {
      double level = tenths / 10.0;
      assertThat(
              Arrays.stream(pValues).filter(p -> p <= level + 1e-9).count()
                  / (double) pValues.length)
          .as("the share up to " + level)
          .isCloseTo(level, within(3.5 * Math.sqrt(level * (1 - level) / pValues.length)));
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 400", "2, 60", "5, 60"})
  void pValuesAreUniformUnderTheNullAndSmallUnderAShift(int d, int trials) {
    double[][] pValues = new double[2][trials];
    for (int trial = 0; trial < trials; trial++) {
      SmoothInference inference = SmoothWasserstein.withDefaultSigma().withSeed(trial).inference(9);
      Sample x = normal(trial, 100, d, 0);
      pValues[0][trial] = inference.goodnessOfFit(x, GaussianMixture.standard(d)).pValue();
      pValues[1][trial] = inference.permutationTest(x, normal(-1 - trial, 70, d, 0)).pValue();
    }
    Arrays.stream(pValues).forEach(SmoothInferenceTest::assertUniform);
    SmoothInference inference = SmoothWasserstein.withDefaultSigma().inference(99);
    assertThat(
            inference.goodnessOfFit(normal(1, 100, d, 0.6), GaussianMixture.standard(d)).pValue())
        .isEqualTo(0.01);
    assertThat(inference.permutationTest(normal(1, 100, d, 0.8), normal(2, 70, d, 0)).pValue())
        .isEqualTo(0.01);
  }

  /** The bootstrap alone rejects 7.6% here. It refuses a sample that is nearly one row. */
  @Test
  void aFewHeavyRowsDoNotFailTheTestOfFit() {
    int rejections = 0;
    for (int seed = 0; seed < 1000; seed++) {
      Sample x = Clouds.unevenlyWeighted(Seeds.random(seed, 0), 300);
      SmoothInference inference = SmoothWasserstein.withSigma(1).withSeed(seed).inference(19);
      if (x.effectiveSize() >= 1.5
          && inference.goodnessOfFit(x, GaussianMixture.standard(1)).pValue() <= 0.05) {
        rejections++;
      }
    }
    assertThat(rejections).isBetween(5, 50);
  }

  /** The model expects 2.4 ones in 200 rows. No resample of 200 zeros has any. */
  @Test
  void aFlagThatTheSampleLacksGetsItsBinomialPValue() {
    GaussianMixture flag =
        GaussianMixture.of(
            new double[] {0.988, 0.012}, new double[][] {{0}, {1}}, new double[2][1][1]);
    double[] values = new double[200];
    SmoothInference inference = SmoothWasserstein.withSigma(1).inference(1999);
    BinomialDistribution ones = new BinomialDistribution(200, 0.012);
    assertThat(inference.goodnessOfFit(Sample.of(values), flag).pValue())
        .isCloseTo(ones.probability(0) + 1 - ones.cumulativeProbability(4), within(0.03));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void theDistanceFromTheSourceFallsAsTheRootOfN(int d) {
    double[] means =
        IntStream.of(50, 800)
            .mapToDouble(n ->
                IntStream.range(0, d > 3 ? 4 : 300 / d / d)
                    .mapToDouble(trial ->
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
    Sample x = normal(d, 30_000, d, 0);
    SmoothInference inference = SmoothWasserstein.withSigma(2).inference(99);
    assertThat(inference.goodnessOfFit(x, GaussianMixture.standard(d)).pValue())
        .isGreaterThan(0.02);
    assertThat(
            inference
                .goodnessOfFit(normal(d, 30_000, d, 0.03), GaussianMixture.standard(d))
                .pValue())
        .isEqualTo(0.01);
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

  /** For a fair coin the smooth distance is the share's miss of 1/2, whose law is binomial. */
  @Test
  void concentrationBoundsHoldForACoinAndFallWithMoreRows() {
    int rows = 100;
    BinomialDistribution heads = new BinomialDistribution(rows, 0.5);
    double mean =
        IntStream.rangeClosed(0, rows)
            .mapToDouble(k -> heads.probability(k) * Math.abs(k / 100.0 - 0.5))
            .sum();
    Concentration bounds = Concentration.of(rows, 1, 0.5);
    for (double t : new double[] {0.02, 0.1, 0.2}) {
      double tail = 2 * heads.cumulativeProbability((int) Math.floor(rows * (0.5 - mean - t)));
      assertThat(bounds.bounded(t, 1)).isBetween(tail, Math.pow(tail, 0.02));
      assertThat(bounds.subExponential(t, 1, 0.5, 1, 1.5)).isBetween(tail, 1.0);
      assertThat(bounds.polynomial(t, 1, 0.5, 2, 1)).isBetween(tail, 1.0);
    }
    // Far out, four times the rows give the power 4, the power 4^α, and a factor of 4^q.
    Concentration more = Concentration.of(4 * rows, 1, 0.5);
    assertClose(more.bounded(0.2, 1), Math.pow(bounds.bounded(0.2, 1), 4), 1e-9);
    assertClose(
        more.subExponential(3, 1, 0.5, 0.5, 1.5) / 3,
        Math.pow(bounds.subExponential(3, 1, 0.5, 0.5, 1.5) / 3, 2),
        1e-9);
    assertClose(more.polynomial(3, 1, 0.5, 2, 1), bounds.polynomial(3, 1, 0.5, 2, 1) / 16, 1e-9);
    assertThat(bounds.polynomial(1e-3, 2, 4, 2, 9)).isOne();
  }
}
