package dev.barrow.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.SmoothWasserstein;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiscreteColumnsTest {
  private static final MinimumDistance ROBUST = MinimumDistance.trimming(0.1);

  @Test
  void aFlagKeepsItsOnes() throws IOException {
    Sample data = FitCases.read("gaussian_fit_flag");
    for (Model<GaussianMixture> model : List.of(Model.gaussian(), Model.diagonalGaussian())) {
      GaussianMixture found = ROBUST.fit(data, model).parameters();
      // Of the file's 3,000 rows, 335 are ones.
      assertThat(found.mean(0)[2]).isCloseTo(0.1117, within(0.001));
      assertThat(found.covariance(0)[2][2]).isCloseTo(0.0992, within(0.002));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSmoothFitKeepsARareFlagsVariance(int dimension) {
    double[][] rows = Clouds.normal(new Random(1), 1000, dimension);
    IntStream.range(0, rows.length).forEach(row -> rows[row][0] = row < 30 ? 1 : 0);
    GaussianMixture found =
        MinimumSmoothDistance.of(SmoothWasserstein.withDefaultSigma())
            .fit(Sample.of(rows), Model.gaussian())
            .fit()
            .parameters();
    Clouds.assertClose(found.mean(0)[0], 0.03, 0.03);
    Clouds.assertClose(found.covariance(0)[0][0], 0.03 * 0.97, 0.05);
  }

  private static ToDoubleFunction<Random> column(String kind) {
    return switch (kind) {
      case "flag" -> random -> random.nextDouble() < 0.12 ? 1 : 0;
      case "rare flag" -> random -> random.nextDouble() < 0.03 ? 250 : 5;
      case "count" -> random -> Math.floor(0.6 * random.nextExponential());
      case "mostly zero" -> random -> random.nextDouble() < 0.15 ? 50 * random.nextDouble() : 0;
      default -> random -> random.nextDouble() < 0.4 ? 0 : random.nextGaussian();
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"flag", "rare flag", "count", "mostly zero", "often zero"})
  void junkGoesAndTheRareValuesStay(String kind) {
    for (int junk : new int[] {0, 80}) {
      Random random = new Random(junk);
      double[][] rows = Clouds.normal(random, 1000, 2);
      for (int row = 0; row < rows.length; row++) {
        rows[row][1] = row < junk ? 99_999 : column(kind).applyAsDouble(random);
      }
      double[] clean = Arrays.stream(rows).skip(junk).mapToDouble(row -> row[1]).toArray();
      Fit<GaussianMixture> fit = ROBUST.fit(Sample.of(rows), Model.gaussian());
      Clouds.assertClose(fit.parameters().covariance(0)[1][1], StatUtils.variance(clean), 0.1);
      assertThat(fit.trimmedRows()).hasSizeBetween(junk, junk + 8);
    }
  }

  @Test
  void ratingsThatMostlyAgreeKeepTheirDisagreements() {
    Random random = new Random(1);
    double[][] rows = new double[1000][];
    for (int row = 0; row < rows.length; row++) {
      int rating = random.nextInt(7);
      rows[row] = new double[] {rating, rating + (row % 12 == 0 ? 1 : 0)};
    }
    assertThat(ROBUST.fit(Sample.of(rows), Model.gaussian()).trimmedRows()).isEmpty();
  }

  @Test
  void scatteredJunkLeavesAConstantColumn() {
    double[][] rows = Clouds.normal(new Random(1), 500, 2);
    IntStream.range(40, 500).forEach(row -> rows[row][1] = 3);
    assertThat(ROBUST.fit(Sample.of(rows), Model.gaussian()).parameters().covariance(0)[1][1])
        .isZero();
  }
}
