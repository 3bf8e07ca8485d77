package dev.barrow;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.internal.sliced.Frames;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlicedTest {
  /** Shifts by {@code length} along the diagonal. */
  private static double[][] shifted(double[][] points, double length) {
    return Clouds.map(points, value -> value + length / Math.sqrt(points[0].length));
  }

  /** A random k-frame keeps k/d of a vector's squared length. */
  @ParameterizedTest
  @CsvSource({"2,1", "3,1", "20,1", "7,2", "200,3", "3,3"})
  void aTranslateHasItsClosedFormWithinTheStatedError(int d, int k) {
    double[][] x = Clouds.normal(new Random(d), 30, d);
    SlicedEstimate estimate =
        SlicedWasserstein.ofOrder(2)
            .withDimension(k)
            .withProjections(100)
            .estimate(Sample.of(x), Sample.of(shifted(x, 3)));
    assertThat(estimate.distance())
        .isCloseTo(3 * Math.sqrt((double) k / d), within(4 * estimate.standardError() + 1e-12));
    assertThat(estimate.standardError()).isLessThan(0.06 * estimate.distance());
  }

  @Test
  void theStandardErrorIsTheSpreadOverSeeds() {
    Sample x = Clouds.sample(1, 50, 6);
    Sample y = Clouds.sample(2, 40, 6);
    List<SlicedEstimate> estimates =
        IntStream.range(0, 300)
            .mapToObj(seed ->
                SlicedWasserstein.ofOrder(1.5)
                    .trimming(0.1)
                    .withProjections(50)
                    .withSeed(seed)
                    .estimate(x, y))
            .toList();
    double mean = estimates.stream().mapToDouble(Score::distance).average().orElseThrow();
    double spread =
        estimates.stream().mapToDouble(each -> Math.pow(each.distance() - mean, 2)).sum();
    double claimed =
        estimates.stream().mapToDouble(each -> Math.pow(each.standardError(), 2)).sum();
    assertThat(Math.sqrt(claimed / spread)).isBetween(0.85, 1.15);
  }

  /** In space, the mean absolute cosine is 1/2. */
  @Test
  void aPrecisionCanBeAskedForInsteadOfACount() {
    Sample origin = Sample.of(new double[3], 3);
    Sample point = Sample.of(new double[] {0, 4, 0}, 3);
    SlicedEstimate estimate =
        SlicedWasserstein.ofOrder(1).withRelativeError(0.002).estimate(origin, point);
    assertThat(estimate.standardError()).isLessThanOrEqualTo(0.002 * estimate.distance());
    assertThat(estimate.projections()).isGreaterThan(1000);
    assertClose(estimate.distance(), 2, 0.008);
    assertThatThrownBy(
            () -> SlicedWasserstein.ofOrder(1).withRelativeError(1e-9).estimate(origin, point))
        .isInstanceOf(NotConvergedException.class);
  }

  @Test
  void farOutliersAndOffsetsLeaveNoTrace() {
    double[][] x = Clouds.map(Clouds.normal(new Random(3), 200, 5), value -> Math.rint(64 * value));
    double[][] y = Clouds.map(Clouds.normal(new Random(4), 150, 5), value -> Math.rint(64 * value));
    SlicedWasserstein sliced = SlicedWasserstein.ofOrder(2);
    double clean =
        sliced.estimate(Sample.of(Arrays.copyOfRange(x, 20, 200)), Sample.of(y)).distance();
    IntStream.range(0, 20).forEach(row -> x[row][row % 5] = -1e16);
    SlicedEstimate dirty =
        sliced
            .trimming(0.1, 0)
            .estimate(
                Sample.of(Clouds.map(x, value -> value + 1.7e12)),
                Sample.of(Clouds.map(y, value -> value + 1.7e12)));
    assertClose(dirty.rescaledDistance(), clean, 1e-11);
  }

  @Test
  void aPreparedReferenceGivesTheSameBits() {
    Random random = new Random(5);
    for (int trial = 0; trial < 20; trial++) {
      Sample x = Clouds.awkward(random, 90, 4);
      Sample y = Clouds.awkward(random, 90, 4);
      SlicedWasserstein sliced =
          SlicedWasserstein.ofOrder(Clouds.anyOrder(random))
              .trimming(Clouds.anyTrimming(random))
              .withProjections(70);
      assertThat(sliced.prepare(x).solve(y).distance()).isEqualTo(sliced.estimate(x, y).distance());
    }
  }

  @ParameterizedTest
  @CsvSource({"1,1", "2,1", "1.5,2"})
  void theGradientIsTheCostsDerivative(double p, int k) {
    double[][] x = Clouds.normal(new Random(6), 7, 3);
    double[][] y = Clouds.normal(new Random(7), 9, 3);
    SlicedWasserstein sliced =
        SlicedWasserstein.ofOrder(p).trimming(0.2).withDimension(k).withProjections(5);
    Clouds.assertGradient(
        x,
        y,
        sliced.estimate(Sample.of(x), Sample.of(y)).gradient(),
        (a, b) -> sliced.estimate(a, b).cost());
  }

  @Test
  void slicesCannotBeWiderThanTheData() {
    Sample x = Clouds.sample(1, 5, 2);
    assertThatThrownBy(() -> SlicedWasserstein.ofOrder(1).withDimension(3).solve(x, x))
        .hasMessageContaining("k = 3");
    assertThatThrownBy(() -> MaxSlicedWasserstein.ofOrder(1).withDimension(3).solve(x, x))
        .hasMessageContaining("k = 3");
    assertThatThrownBy(() -> SlicedWasserstein.ofOrder(1).withProjections(0))
        .hasMessageContaining("projections");
  }

  @Test
  void theMaxSliceOfTwoPointsIsTheirDistance() {
    double[][] origin = new double[1][50];
    MaxSlice slice =
        MaxSlicedWasserstein.ofOrder(2).solve(Sample.of(origin), Sample.of(shifted(origin, 1)));
    assertClose(slice.distance(), 1, 1e-12);
    assertClose(slice.gradient().second()[0], 2 / Math.sqrt(50), 1e-6);
    assertThat(
            MaxSlicedWasserstein.ofOrder(1).solve(Sample.of(origin), Sample.of(origin)).distance())
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({"1,100,0", "2,100,0", "1,1e6,0", "2,1e4,1e4", "1,1e9,1e9"})
  void outliersDoNotCaptureTheDirection(double p, double far, double scatter) {
    Random random = new Random(8);
    double[][] x = Clouds.normal(random, 500, 100);
    double[][] y = shifted(x, 1);
    for (int row = 0; row < 50; row++) {
      Arrays.setAll(x[row], axis -> (1 + scatter) * random.nextGaussian() + (axis == 0 ? far : 0));
      Arrays.setAll(y[row], axis -> (1 + scatter) * random.nextGaussian() + (axis == 1 ? far : 0));
    }
    MaxSlice slice =
        MaxSlicedWasserstein.ofOrder(p).trimming(0.1, 0.1).solve(Sample.of(x), Sample.of(y));
    assertThat(slice.rescaledDistance()).isBetween(0.99, 1 + 1e-9);
    assertThat(Math.abs(Arrays.stream(slice.frame()[0]).sum()) / 10).isGreaterThan(0.99);
  }

  /** The second sample differs along one oblique direction, where the search must get as far. */
  @ParameterizedTest
  @CsvSource({
    "narrower, 20, 0.1, 0.15",
    "bimodal, 50, 0, 0.5",
    "bimodal, 10, 0.1, 0.3",
    "skewed, 20, 0.05, 0.1"
  })
  void findsAChangeThatNoMeanOrColumnShows(String change, int d, double eps, double least) {
    Random random = new Random(d);
    double[] direction = Frames.block(random, d, 1, 1);
    double[][] x = Clouds.normal(random, 5000, d);
    double[][] y = Clouds.normal(random, 5000, d);
    double[] along = new double[y.length];
    for (int row = 0; row < y.length; row++) {
      double normal = MathArrays.linearCombination(y[row], direction);
      along[row] =
          switch (change) {
            case "narrower" -> normal / 2;
            case "bimodal" -> Math.signum(normal);
            default -> (normal * normal - 1) / Math.sqrt(2);
          };
      y[row] = MathArrays.ebeAdd(y[row], MathArrays.scale(along[row] - normal, direction));
    }
    Sample before = along(direction, x);
    double planted =
        RobustWasserstein.ofOrder(1).trimming(eps).solve(before, Sample.of(along)).distance();
    assertThat(planted).isGreaterThan(least);
    assertThat(
            MaxSlicedWasserstein.ofOrder(1)
                .trimming(eps)
                .solve(Sample.of(x), Sample.of(y))
                .distance())
        .isGreaterThan(0.99 * planted);
  }

  /** Trimming gives samples of one skewed distribution many local maxima. */
  @Test
  void reachesTheBestOfManyLinesOnRoughGround() {
    RobustWasserstein exact = RobustWasserstein.ofOrder(2).trimming(0.1);
    for (int seed = 0; seed < 8; seed++) {
      Random random = new Random(seed);
      double[][] x = Clouds.map(Clouds.normal(random, 120, 3), Math::exp);
      double[][] y = Clouds.map(Clouds.normal(random, 80, 3), Math::exp);
      double best =
          Stream.generate(() -> Frames.block(random, 3, 1, 1))
              .limit(1000)
              .mapToDouble(line -> exact.solve(along(line, x), along(line, y)).distance())
              .max()
              .orElseThrow();
      assertThat(
              MaxSlicedWasserstein.ofOrder(2)
                  .trimming(0.1)
                  .solve(Sample.of(x), Sample.of(y))
                  .distance())
          .isGreaterThan(0.99 * best);
    }
  }

  private static Sample along(double[] line, double[][] rows) {
    return Sample.of(
        Arrays.stream(rows).mapToDouble(row -> MathArrays.linearCombination(row, line)).toArray());
  }

  /** Independent samples differ only in their spread within a plane that no axis lies in. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.05})
  void findsAPlantedPlane(double eps) {
    Random random = new Random(9);
    double[] plane = Frames.block(random, 20, 2, 1);
    double[][] y = Clouds.normal(random, 800, 20);
    for (double[] row : y) {
      double u = 3 * random.nextGaussian();
      double v = 2 * random.nextGaussian();
      Arrays.setAll(row, axis -> row[axis] + u * plane[axis] + v * plane[20 + axis]);
    }
    IntStream.range(0, (int) (800 * eps)).forEach(row -> y[row][0] = 1e6);
    MaxSlice slice =
        MaxSlicedWasserstein.ofOrder(2)
            .trimming(0, eps)
            .withDimension(2)
            .solve(Clouds.sample(10, 800, 20), Sample.of(y));
    for (double[] direction : slice.frame()) {
      Frames.removeParts(direction, 0, plane, 40, 20);
      assertThat(Arrays.stream(direction).map(value -> value * value).sum()).isLessThan(0.05);
    }
  }
}
