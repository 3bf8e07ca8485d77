package dev.barrow.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.SmoothWasserstein;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

class MinimumSmoothDistanceTest {
  private static <P> SmoothFit<P> fit(Sample data, Model<P> model, long seed) {
    return MinimumSmoothDistance.of(SmoothWasserstein.withSigma(1).withSeed(seed)).fit(data, model);
  }

  @Test
  void onTheLineNoNeighbourIsNearer() {
    Sample data = Sample.of(MinimumDistanceTest.exponential(new double[] {0, 1}, 400, 1));
    Fit<GaussianMixture> fit = fit(data, Model.gaussian(), 0).fit();
    double mean = fit.parameters().mean(0)[0];
    double variance = fit.parameters().covariance(0)[0][0];
    SmoothWasserstein smooth = SmoothWasserstein.withSigma(1);
    double reached = smooth.estimate(data, fit.parameters()).distance();
    Clouds.assertClose(fit.distance(), reached, 0.02);
    for (double[] step : new double[][] {{0.03, 0}, {-0.03, 0}, {0, 0.08}, {0, -0.08}}) {
      assertThat(
              smooth
                  .estimate(
                      data,
                      GaussianMixture.of(
                          new double[] {mean + step[0]}, new double[][] {{variance + step[1]}}))
                  .distance())
          .isGreaterThan(reached);
    }
  }

  @Test
  void intervalsCoverAndTheModelTestHoldsItsLevel() {
    int[] counts = new int[4];
    for (int seed = 0; seed < 50; seed++) {
      FitInference<GaussianMixture> inference =
          fit(Clouds.sample(seed * 7919L, 300, 1), Model.gaussian(), seed).bootstrap(39);
      double[][] intervals = inference.intervals(0.95);
      counts[0] += intervals[0][0] < 0 && 0 < intervals[0][1] ? 1 : 0;
      counts[1] += intervals[1][0] < 1 && 1 < intervals[1][1] ? 1 : 0;
      counts[2] += inference.confidenceSet(0.95).test(GaussianMixture.standard(1)) ? 1 : 0;
      counts[3] += inference.modelTest().pValue() > 0.05 ? 1 : 0;
      assertThat(intervals[0][1] - intervals[0][0]).isBetween(0.1, 0.45);
    }
    assertThat(Arrays.stream(counts).min().orElseThrow())
        .as(Arrays.toString(counts))
        .isGreaterThanOrEqualTo(43);
  }

  @Test
  void theErrorFallsAsTheRootOfTheRows() {
    double[] errors =
        IntStream.of(200, 3200)
            .mapToDouble(rows ->
                IntStream.range(0, 8)
                    .mapToDouble(seed ->
                        MathArrays.safeNorm(
                            fit(
                                    Clouds.sample(seed * 7919L, rows, 2),
                                    Model.diagonalGaussian(),
                                    seed)
                                .fit()
                                .parameters()
                                .mean(0)))
                    .sum())
            .toArray();
    assertThat(errors[0] / errors[1]).isBetween(2.5, 6.5);
  }

  @Test
  void tellsARightModelFromAWrongOne() {
    Model.Sampler sampler =
        (parameters, rows, seed) -> {
          double[] values =
              Sample.of(MinimumDistanceTest.exponential(parameters, 2 * rows, seed)).toArray();
          return IntStream.range(0, rows)
              .mapToObj(row -> Arrays.copyOfRange(values, 2 * row, 2 * row + 2))
              .toArray(double[][]::new);
        };
    Sample data = Sample.of(sampler.draw(new double[] {20, 1}, 800, 9));
    SmoothFit<double[]> right = fit(data, Model.of(new double[] {0, 3}, sampler), 0);
    assertThat(right.fit().parameters()).containsExactly(new double[] {20, 1}, within(0.15));
    FitInference<double[]> inference = right.bootstrap(39);
    assertThat(inference.modelTest().pValue()).isGreaterThan(0.05);
    assertThat(inference.confidenceSet(0.95))
        .accepts(new double[] {20, 1})
        .rejects(new double[] {20.5, 1}, new double[] {1e3, 1});
    assertThat(fit(data, Model.gaussian(), 0).bootstrap(39).modelTest().pValue()).isEqualTo(0.025);
  }
}
