package dev.barrow.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.GaussianMixture;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SmoothWasserstein;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

class FitUnitsTest {
  private static final MinimumSmoothDistance SMOOTH =
      MinimumSmoothDistance.of(SmoothWasserstein.withDefaultSigma());
  private static final List<Model<GaussianMixture>> MODELS =
      List.of(Model.gaussian(), Model.diagonalGaussian(), Model.gaussianMixture(2));

  /** Two clusters and a little junk. The second column may be whole numbers. */
  private static double[][] clusters(Random random, int junk) {
    double[][] rows = Clouds.normal(random, 200, 2);
    boolean isRounded = random.nextBoolean();
    for (int row = 0; row < rows.length; row++) {
      rows[row][0] += row < junk ? 60 : row % 3 == 0 ? 7 : 0;
      rows[row][1] = isRounded ? Math.rint(rows[row][1]) : rows[row][1] + 0.1 * rows[row][0];
    }
    return rows;
  }

  /** Powers of two leave the rounding alone, so a search must take the very same steps. */
  private static double[] anyUnits(Random random) {
    return random.ints(2, -30, 30).mapToDouble(power -> Math.scalb(1.0, power)).toArray();
  }

  private static Sample inUnits(double[][] rows, double[] units) {
    return Sample.of(
        Arrays.stream(rows)
            .map(row -> MathArrays.ebeMultiply(row, units))
            .toArray(double[][]::new));
  }

  /** The factor for each number of a member, in the order of its intervals. */
  private static double[] factorsOf(GaussianMixture member, double[] u) {
    double[] own = {u[0], u[1], u[0] * u[0], u[0] * u[1], u[0] * u[1], u[1] * u[1]};
    return member.weights().length == 1
        ? own
        : MathArrays.concatenate(own, own, new double[] {1, 1});
  }

  private static void assertRescaled(double[] actual, double[] factors, double[] expected) {
    assertThat(MathArrays.ebeDivide(actual, factors)).containsExactly(expected, within(1e-6));
  }

  private static <P> void assertRescaled(
      Model<P> model, Fit<P> actual, double[] factors, Fit<P> expected) {
    assertRescaled(
        model.numbersOf(actual.parameters()), factors, model.numbersOf(expected.parameters()));
    assertThat(actual.trimmedRows()).isEqualTo(expected.trimmedRows());
    assertThat(actual.distance()).isCloseTo(expected.distance(), within(1e-6));
  }

  @Property(tries = 4, seed = "1")
  void rescalingAColumnRescalesARobustFit(@ForAll long seed) {
    Random random = new Random(seed);
    double[][] rows = clusters(random, 10);
    double[] units = anyUnits(random);
    MinimumDistance robust = MinimumDistance.trimming(0.1).withDraws(100);
    for (Model<GaussianMixture> model : MODELS) {
      for (MinimumDistance estimator : List.of(robust, robust.raw())) {
        Fit<GaussianMixture> fit = estimator.fit(Sample.of(rows), model);
        assertRescaled(
            model,
            estimator.fit(inUnits(rows, units), model),
            factorsOf(fit.parameters(), units),
            fit);
      }
    }
  }

  @Property(tries = 2, seed = "1")
  void rescalingAColumnRescalesASmoothFitAndItsIntervals(@ForAll long seed) {
    Random random = new Random(seed);
    double[][] rows = clusters(random, 0);
    double[] units = anyUnits(random);
    for (Model<GaussianMixture> model : MODELS) {
      SmoothFit<GaussianMixture> plain = SMOOTH.fit(Sample.of(rows), model);
      SmoothFit<GaussianMixture> scaled = SMOOTH.fit(inUnits(rows, units), model);
      double[] factors = factorsOf(plain.fit().parameters(), units);
      assertRescaled(model, scaled.fit(), factors, plain.fit());
      FitInference<GaussianMixture> expected = plain.bootstrap(9);
      FitInference<GaussianMixture> actual = scaled.bootstrap(9);
      for (int end : new int[] {0, 1}) {
        assertRescaled(
            Arrays.stream(actual.intervals(0.8)).mapToDouble(each -> each[end]).toArray(),
            factors,
            Arrays.stream(expected.intervals(0.8)).mapToDouble(each -> each[end]).toArray());
      }
      assertThat(actual.modelTest().pValue()).isEqualTo(expected.modelTest().pValue());
    }
  }

  @Test
  void aUsersModelIsFittedInEachColumnsSpread() {
    Model.Sampler sampler =
        (widths, count, seed) ->
            Arrays.stream(Clouds.normal(new Random(seed), count, 2))
                .map(row -> MathArrays.ebeMultiply(row, widths))
                .toArray(double[][]::new);
    Model.Jacobian jacobian =
        (widths, count, seed, parameter) ->
            sampler.draw(new double[] {1 - parameter, parameter}, count, seed);
    double[] truth = {1e-3, 1e4};
    Sample data = Sample.of(sampler.draw(truth, 400, 3));
    Model<double[]> model = Model.of(new double[] {2e-3, 5e3}, sampler, jacobian);
    for (Fit<double[]> fit :
        List.of(
            MinimumDistance.trimming(0).withDraws(400).fit(data, model),
            SMOOTH.fit(data, model).fit())) {
      assertThat(MathArrays.ebeDivide(fit.parameters(), truth))
          .containsExactly(new double[] {1, 1}, within(0.15));
    }
  }

  @Test
  void theVarianceOfAgeIsFoundBesideIncome() throws IOException {
    Sample data = FitCases.read("smooth_fit_units");
    SmoothWasserstein given = SmoothWasserstein.withSigma(8000);
    SmoothFit<GaussianMixture> blurred =
        MinimumSmoothDistance.of(given).fit(data, Model.gaussian());
    for (SmoothFit<GaussianMixture> smooth : List.of(SMOOTH.fit(data, Model.gaussian()), blurred)) {
      assertThat(smooth.fit().parameters().covariance(0)[0][0]).isCloseTo(96, within(12.0));
      double[] interval = smooth.bootstrap(99).intervals(0.95)[2];
      assertThat(interval[0]).isBetween(65.0, 100.0);
      assertThat(interval[1]).isBetween(100.0, 130.0);
    }
    assertThat(blurred.sigma()).isEqualTo(8000);
    Clouds.assertClose(
        blurred.fit().distance(),
        given.estimate(data, blurred.fit().parameters()).distance(),
        0.15);
  }

  @Test
  void aNarrowObliqueDirectionIsResolvedToo() {
    double[][] rows = Clouds.normal(new Random(4), 600, 2);
    Arrays.stream(rows).forEach(row -> row[1] = row[0] + 1e-3 * row[1]);
    double[][] found =
        SMOOTH.fit(Sample.of(rows), Model.gaussian()).fit().parameters().covariance(0);
    Clouds.assertClose(found[0][0] - 2 * found[0][1] + found[1][1], 1e-6, 0.2);
  }

  @Test
  void constantAndRepeatedColumnsDoNoHarmToASmoothFit() {
    double[][] rows = Clouds.normal(new Random(5), 300, 3);
    Arrays.setAll(rows, row -> new double[] {rows[row][0], 7, 2 * rows[row][0]});
    double[][] found =
        SMOOTH.fit(Sample.of(rows), Model.gaussian()).fit().parameters().covariance(0);
    assertThat(found[0][0]).isCloseTo(1, within(0.25));
    assertThat(found[1][1]).isCloseTo(0, within(1e-12));
    Clouds.assertClose(found[2][2], 4 * found[0][0], 1e-4);
  }

  @Test
  void aDistanceThatIsGivenStaysInTheDatasUnits() {
    double[][] rows = clusters(new Random(1), 10);
    MinimumDistance given = MinimumDistance.of(RobustWasserstein.ofOrder(1).trimming(0.1, 0));
    Clouds.assertClose(
        given.fit(inUnits(rows, new double[] {1024, 1024}), Model.gaussian()).distance(),
        1024 * given.fit(Sample.of(rows), Model.gaussian()).distance(),
        1e-6);
  }
}
