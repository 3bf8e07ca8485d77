package dev.barrow.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.Distance;
import dev.barrow.GaussianMixture;
import dev.barrow.MaxSlicedWasserstein;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.Sinkhorn;
import dev.barrow.SlicedWasserstein;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.special.Erf;
import org.hipparchus.stat.correlation.Covariance;
import org.hipparchus.stat.regression.SimpleRegression;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MinimumDistanceTest {
  private static double[][] dirty(int rows, int dimension, double far) {
    double[][] points = Clouds.normal(new Random(rows), rows, dimension);
    Arrays.stream(points, 0, rows / 10).forEach(point -> point[0] += far);
    return points;
  }

  private static RealMatrix covarianceOf(Fit<GaussianMixture> fit) {
    return MatrixUtils.createRealMatrix(fit.parameters().covariance(0));
  }

  private static RealMatrix covarianceOf(double[][] rows) {
    return new Covariance(rows).getCovarianceMatrix();
  }

  @ParameterizedTest
  @CsvSource({"12, 0.1", "1e15, 0.1", "1e200, 0.1", "1e3, 0.2", "1e6, 0.08"})
  void aGaussianIsAsGoodAsTheCleanRowsMoments(double far, double eps) {
    double[][] rows = dirty(5000, 10, far);
    Fit<GaussianMixture> fit = MinimumDistance.trimming(eps).fit(Sample.of(rows), Model.gaussian());
    double[][] clean = Arrays.copyOfRange(rows, 500, 5000);
    RealMatrix identity = MatrixUtils.createRealIdentityMatrix(10);
    assertThat(MathArrays.safeNorm(fit.parameters().mean(0)))
        .isLessThan(
            1.2
                * MathArrays.safeNorm(
                    new CleanedSample(Sample.of(clean), new double[0], 0, 0).mean()));
    assertThat(covarianceOf(fit).subtract(identity).getFrobeniusNorm())
        .isLessThan(1.2 * covarianceOf(clean).subtract(identity).getFrobeniusNorm());
    assertThat(covarianceOf(fit).getTrace()).isCloseTo(10, within(0.2));
    assertThat(fit.trimmedRows())
        .startsWith(IntStream.range(0, 500).toArray())
        .hasSizeLessThan(520);
    assertThat(fit.converged()).isTrue();
  }

  /** Keeping the cluster would move the mean by a tenth of its distance. */
  @ParameterizedTest
  @CsvSource({"2, 3.5", "10, 3", "10, 5"})
  void aClusterAmongTheOrdinaryRadiiGoes(int dimension, double far) {
    Sample data = Sample.of(dirty(3000, dimension, far));
    Fit<GaussianMixture> fit = MinimumDistance.trimming(0.1).fit(data, Model.gaussian());
    assertThat(fit.parameters().mean(0)[0]).isCloseTo(0, within(0.08));
    assertThat(fit.parameters().covariance(0)[0][0]).isCloseTo(1, within(0.12));
  }

  @Test
  void theEdgeOfFlatDataIsNoCluster() {
    Sample flat = Sample.of(new Random(1).doubles(3 * 3000).toArray(), 3);
    assertThat(MinimumDistance.trimming(0.1).fit(flat, Model.gaussian()).trimmedRows()).isEmpty();
  }

  @Test
  void theRawFitOnTheLineIsLeastSquaresOnQuantiles() {
    double[] values = new Random(1).doubles(2000).sorted().toArray();
    SimpleRegression line = new SimpleRegression();
    for (int i = 0; i < values.length; i++) {
      line.addData(Math.sqrt(2) * Erf.erfInv((2 * i + 1.0) / values.length - 1), values[i]);
    }
    GaussianMixture raw =
        MinimumDistance.of(RobustWasserstein.ofOrder(2))
            .raw()
            .fit(Sample.of(values), Model.gaussian())
            .parameters();
    assertThat(raw.mean(0)[0]).isCloseTo(line.getIntercept(), within(1e-4));
    Clouds.assertClose(Math.sqrt(raw.covariance(0)[0][0]), line.getSlope(), 3e-3);
  }

  @Test
  void theRawFitIsTooNarrow() {
    Fit<GaussianMixture> raw =
        MinimumDistance.trimming(0.1)
            .raw()
            .fit(Sample.of(dirty(300, 10, 100)), Model.diagonalGaussian());
    assertThat(covarianceOf(raw).getTrace()).isBetween(3.0, 8.0);
    assertThat(raw.trimmedRows()).isEqualTo(IntStream.range(0, 30).toArray());
  }

  @Test
  void takesEveryDistance() {
    Sample data = Sample.of(dirty(300, 2, 50));
    for (Distance<?> distance :
        List.of(
            RobustWasserstein.ofOrder(2).trimming(0.1),
            SlicedWasserstein.ofOrder(1).withProjections(16).trimming(0.1, 0),
            MaxSlicedWasserstein.ofOrder(2).withRestarts(2).trimming(0.1, 0),
            Sinkhorn.ofOrder(2).trimming(0.1, 0))) {
      for (MinimumDistance estimator :
          List.of(MinimumDistance.of(distance), MinimumDistance.of(distance).raw())) {
        Fit<GaussianMixture> fit = estimator.fit(data, Model.gaussian());
        assertThat(MathArrays.safeNorm(fit.parameters().mean(0))).isLessThan(0.25);
        assertThat(covarianceOf(fit).getTrace()).isBetween(1.3, 2.7);
        assertThat(fit.trimmedRows()).startsWith(IntStream.range(0, 30).toArray());
      }
    }
  }

  @Test
  void withoutTrimmingItGivesTheSampleMoments() {
    double[][] rows = dirty(50, 3, 20);
    Fit<GaussianMixture> fit = MinimumDistance.trimming(0).fit(Sample.of(rows), Model.gaussian());
    assertThat(covarianceOf(fit).subtract(covarianceOf(rows)).getFrobeniusNorm()).isLessThan(1e-10);
    assertThat(fit.trimmedRows()).isEmpty();
  }

  @Test
  void unitsAndSingularColumnsDoNoHarm() {
    double[][] rows =
        Arrays.stream(dirty(1000, 2, 30))
            .map(row -> new double[] {1e-6 * row[0], 1e9 + 1e6 * row[1], 0.1, 2e6 * row[1]})
            .toArray(double[][]::new);
    for (Model<GaussianMixture> model : List.of(Model.gaussian(), Model.diagonalGaussian())) {
      RealMatrix covariance =
          covarianceOf(MinimumDistance.trimming(0.1).fit(Sample.of(rows), model));
      Clouds.assertClose(covariance.getEntry(0, 0), 1e-12, 0.15);
      Clouds.assertClose(covariance.getEntry(1, 1), 1e12, 0.15);
      assertThat(covariance.getEntry(2, 2)).isZero();
    }
    Fit<GaussianMixture> constant =
        MinimumDistance.trimming(0.1).fit(Sample.of(new double[9][2]), Model.gaussian());
    assertThat(constant.distance()).isCloseTo(0, within(1e-300));
    assertThat(covarianceOf(constant).getFrobeniusNorm()).isZero();
  }

  @Test
  void correlationDoesNotShrinkADiagonalFit() {
    double[][] rows = Clouds.normal(new Random(1), 3000, 10);
    Arrays.stream(rows)
        .forEach(row ->
            Arrays.setAll(row, axis -> axis == 0 ? row[0] : 0.96 * row[0] + 0.28 * row[axis]));
    assertThat(
            covarianceOf(
                    MinimumDistance.trimming(0.1).fit(Sample.of(rows), Model.diagonalGaussian()))
                .getTrace())
        .isCloseTo(10, within(0.7));
  }

  @Property(tries = 40, seed = "1")
  void awkwardSamplesHaveAFit(@ForAll long seed) {
    Random random = new Random(seed);
    Sample data = Clouds.awkward(random, 40, 1 + random.nextInt(5));
    double eps = 0.45 * random.nextDouble();
    Fit<GaussianMixture> fit =
        MinimumDistance.trimming(eps)
            .fit(data, random.nextBoolean() ? Model.gaussian() : Model.diagonalGaussian());
    assertThat(Arrays.stream(fit.trimmed()).sum()).isBetween(0.0, 2 * eps + 1e-9);
    assertThat(fit.converged()).isTrue();
  }

  @Test
  void findsAMixtureBesideJunk() {
    double[][] rows = dirty(2000, 3, 1e4);
    Arrays.stream(rows, 200, 740).forEach(row -> Arrays.setAll(row, axis -> 4 + 0.5 * row[axis]));
    MinimumDistance estimator = MinimumDistance.trimming(0.1);
    for (MinimumDistance each : List.of(estimator, estimator.raw().withDraws(200))) {
      GaussianMixture found = each.fit(Sample.of(rows), Model.gaussianMixture(2)).parameters();
      assertThat(found.weights()).containsExactly(new double[] {0.7, 0.3}, within(0.02));
      assertThat(found.mean(1)).containsExactly(new double[] {4, 4, 4}, within(0.1));
      assertThat(found.covariance(1)[2][2]).isCloseTo(0.25, within(0.07));
    }
  }

  /** A shifted exponential, by its start and its scale. */
  static double[][] exponential(double[] parameters, int rows, long seed) {
    if (parameters[1] <= 0) {
      throw new IllegalArgumentException("the scale must be positive");
    }
    return new Random(seed)
        .doubles(rows)
        .mapToObj(u -> new double[] {parameters[0] - parameters[1] * Math.log1p(-u)})
        .toArray(double[][]::new);
  }

  @Test
  void fitsTheUsersModelWithOrWithoutAJacobian() {
    double[][] rows = exponential(new double[] {30, 0.2}, 3000, 5);
    Arrays.stream(rows, 0, 300).forEach(row -> row[0] = -1e6);
    Model.Jacobian jacobian =
        (parameters, count, seed, parameter) ->
            Clouds.map(
                exponential(new double[] {0, 1}, count, seed), value -> parameter == 0 ? 1 : value);
    double[] start = {0, 1};
    for (Model<double[]> model :
        List.of(
            Model.of(start, MinimumDistanceTest::exponential),
            Model.of(start, MinimumDistanceTest::exponential, jacobian))) {
      Fit<double[]> fit = MinimumDistance.trimming(0.1).fit(Sample.of(rows), model);
      assertThat(fit.parameters()).containsExactly(new double[] {30, 0.2}, within(0.02));
      assertThat(fit.converged()).isTrue();
    }
    assertThatThrownBy(() ->
            MinimumDistance.trimming(0)
                .fit(Clouds.sample(1, 9, 2), Model.of(start, MinimumDistanceTest::exponential)))
        .hasMessageContaining("2 columns");
  }

  @Test
  void aVarianceThatNoDoubleHoldsIsRefused() {
    MinimumDistance fit = MinimumDistance.trimming(0);
    assertThatThrownBy(() -> fit.fit(Sample.of(new double[] {0, 1e-200, 2e-200}), Model.gaussian()))
        .hasMessageContaining("underflows");
    assertThatThrownBy(() -> fit.fit(Sample.of(new double[] {0, 1e200, 2e200}), Model.gaussian()))
        .hasMessageContaining("overflows");
    Sample small = Sample.of(new double[] {0, 1e-150, 2e-150});
    assertThat(fit.fit(small, Model.gaussian()).parameters().covariance(0)[0][0])
        .isCloseTo(1e-300, within(1e-309));
  }
}
