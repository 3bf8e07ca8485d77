package dev.barrow;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.internal.Flat;
import dev.barrow.internal.sliced.Frames;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SmoothWassersteinTest {
  private static void assertHolds(SmoothEstimate estimate, double truth, double relative) {
    assertThat(truth)
        .as(estimate.toString())
        .isBetween(estimate.lower() * (1 - relative), estimate.upper() * (1 + relative));
    assertThat(estimate.distance()).isBetween(estimate.lower(), estimate.upper());
  }

  @ParameterizedTest
  @MethodSource("dev.barrow.Case#smooth")
  void matchesTheReferenceValues(Case known) {
    SmoothEstimate estimate =
        SmoothWasserstein.withSigma(known.sigma()).estimate(known.first(), known.second());
    assertClose(estimate.distance(), known.distance(), known.tolerance());
    assertThat(estimate.upper() - estimate.lower())
        .isLessThan(2 * known.tolerance() * known.distance());
  }

  /** Every row with every row of {@code extra} appended, and then rotated. */
  private static Sample crossed(double[][] points, double[][] extra, double[] rotation) {
    int d = 2 + extra[0].length;
    double[] rows = new double[points.length * extra.length * d];
    for (int i = 0; i < rows.length; i++) {
      double[] joined =
          Flat.join(List.of(points[i / d / extra.length], extra[i / d % extra.length]));
      for (int axis = 0; axis < d; axis++) {
        rows[i] += rotation[i % d * d + axis] * joined[axis];
      }
    }
    return Sample.of(rows, d);
  }

  @ParameterizedTest
  @CsvSource({"1,1.0", "1,0.6", "3,1.0", "3,0.6", "8,1.0", "8,0.6"})
  void sharedCoordinatesChangeNothing(int more, double sigma) {
    Case plane =
        Case.smooth().stream()
            .filter(each -> each.name().equals("plane, sigma " + sigma))
            .findAny()
            .orElseThrow();
    Random random = new Random(more);
    double[][] extra = Clouds.normal(random, more + 2, more);
    double[] rotation = Frames.block(random, 2 + more, 2 + more, 1);
    SmoothEstimate estimate =
        SmoothWasserstein.withSigma(sigma)
            .estimate(crossed(plane.x(), extra, rotation), crossed(plane.y(), extra, rotation));
    assertThat(estimate.method())
        .isEqualTo(more == 1 ? SmoothEstimate.Method.GRID : SmoothEstimate.Method.BOUNDS);
    assertHolds(estimate, plane.distance(), 2e-4);
    if (more == 1) {
      assertClose(estimate.distance(), plane.distance(), 1e-2);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 40})
  void equalSamplesGiveZeroAndATranslateItsLengthInAnyRowOrder(int d) {
    double[][] x = Clouds.normal(new Random(d), 300, d);
    Sample first = Sample.of(x);
    Collections.shuffle(Arrays.asList(x), new Random(0));
    SmoothWasserstein smooth = SmoothWasserstein.withDefaultSigma();
    assertThat(smooth.estimate(first, Sample.of(x)).upper()).isZero();
    SmoothEstimate moved = smooth.estimate(first, Sample.of(Clouds.map(x, value -> value + 0.01)));
    assertClose(moved.distance(), 0.01 * Math.sqrt(d), 1e-9);
    assertClose(moved.gradient().second()[0], 1 / Math.sqrt(d) / 300, 1e-6);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 6})
  void itFallsFromThePlainDistanceToThatOfTheMeans(int d) {
    Sample x = Clouds.sample(1, 60, d);
    Sample y = Clouds.sample(2, 50, d);
    double squares = 0;
    for (int axis = 0; axis < d; axis++) {
      int column = axis;
      squares +=
          Math.pow(
              IntStream.range(0, 60)
                  .mapToDouble(i -> x.get(i, column) / 60 - (i < 50 ? y.get(i, column) / 50 : 0))
                  .sum(),
              2);
    }
    assertClose(
        SmoothWasserstein.withSigma(1e-100).estimate(x, y).distance(),
        RobustWasserstein.ofOrder(1).solve(x, y).distance(),
        1e-9);
    assertClose(
        SmoothWasserstein.withSigma(1e100).estimate(x, y).distance(), Math.sqrt(squares), 1e-9);
    double ceiling = Double.POSITIVE_INFINITY;
    for (double sigma : new double[] {0.02, 0.5, 2, 1000}) {
      SmoothEstimate estimate = SmoothWasserstein.withSigma(sigma).estimate(x, y);
      assertThat(estimate.lower()).isBetween(Math.sqrt(squares) * (1 - 1e-8), ceiling);
      ceiling = estimate.upper();
    }
  }

  @ParameterizedTest
  @CsvSource({"1,1e9", "2,1e9", "2,1e30", "5,1e9"})
  void aFarPointCostsItsDistanceAndAFarBalancedClusterNothing(int d, double far) {
    double[][] x = Clouds.normal(new Random(3), 40, d);
    double[][] y = Clouds.map(x, value -> 1.5 * value);
    SmoothWasserstein smooth = SmoothWasserstein.withSigma(1);
    SmoothEstimate near = smooth.estimate(Sample.of(x), Sample.of(y));
    double[][] xTwice =
        IntStream.range(0, 80)
            .mapToObj(i -> Clouds.map(x, value -> value + (i < 40 ? 0 : 1e7))[i % 40])
            .toArray(double[][]::new);
    double[][] yTwice =
        IntStream.range(0, 80)
            .mapToObj(i -> Clouds.map(y, value -> value + (i < 40 ? 0 : 1e7))[i % 40])
            .toArray(double[][]::new);
    SmoothEstimate twice = smooth.estimate(Sample.of(xTwice), Sample.of(yTwice));
    assertThat(twice.lower()).isLessThan(near.upper() * (1 + 1e-8));
    assertThat(twice.upper()).isBetween(near.lower() * (1 - 1e-8), 1.3 * near.upper());
    x[0][0] = far;
    assertClose(smooth.estimate(Sample.of(x), Sample.of(y)).distance(), far / 40, 1e-3);
  }

  /**
   * A point against a wider Gaussian at the same place is a dilation: the gap in spread times E|Z|.
   */
  @ParameterizedTest
  @CsvSource({
    "1,0.7978845608028654,1e-9",
    "2,1.2533141373155001,1e-3",
    "3,1.5957691216057308,1e-2",
    "5,2.127692162140974,0"
  })
  void aGaussianHasItsClosedForm(int d, double meanLength, double tolerance) {
    SmoothEstimate estimate =
        SmoothWasserstein.withSigma(0.75)
            .estimate(Sample.of(new double[d], d), GaussianMixture.standard(d));
    assertHolds(estimate, 0.5 * meanLength, 0);
    if (tolerance > 0) {
      assertClose(estimate.distance(), 0.5 * meanLength, tolerance);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void aMixtureOfPointsIsASample(int d) {
    Sample x = Clouds.sample(4, 30, d);
    double[][] y = Clouds.map(Clouds.normal(new Random(5), 3, d), value -> 4 * value);
    SmoothWasserstein smooth = SmoothWasserstein.withSigma(0.7);
    SmoothEstimate expected = smooth.estimate(x, Sample.of(y).withWeights(1, 2, 5));
    SmoothEstimate actual =
        smooth.estimate(x, GaussianMixture.of(new double[] {1, 2, 5}, y, new double[3][d][d]));
    assertThat(actual.lower()).isBetween(0.8 * expected.lower(), expected.upper());
    assertThat(actual.upper()).isGreaterThanOrEqualTo(expected.lower());
  }

  @Test
  void aWideGaussianNeedsNoGridOnTheLine() {
    SmoothEstimate estimate =
        SmoothWasserstein.withSigma(1e-9)
            .estimate(Sample.of(new double[1]), GaussianMixture.standard(1));
    assertClose(estimate.distance(), Math.sqrt(2 / Math.PI), 1e-8);
  }

  @Test
  void theGradientOnTheLineIsTheDerivative() {
    double[][] x = Clouds.normal(new Random(6), 9, 1);
    double[][] y = Clouds.normal(new Random(7), 7, 1);
    SmoothWasserstein smooth = SmoothWasserstein.withSigma(0.2);
    Clouds.assertGradient(
        x,
        y,
        smooth.estimate(Sample.of(x), Sample.of(y)).gradient(),
        (a, b) -> smooth.estimate(a, b).cost());
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5})
  void theGradientOffTheLinePredictsADilation(int d) {
    double[][] x = Clouds.normal(new Random(8), 40, d);
    Sample y = Sample.of(Clouds.map(Clouds.normal(new Random(9), 50, d), value -> 2 * value));
    SmoothWasserstein smooth = SmoothWasserstein.withSigma(1);
    double[] gradient = smooth.estimate(Sample.of(x), y).gradient().first();
    double predicted =
        IntStream.range(0, gradient.length).mapToDouble(i -> gradient[i] * x[i / d][i % d]).sum();
    double wider = smooth.estimate(Sample.of(Clouds.map(x, value -> 1.1 * value)), y).lower();
    double narrower = smooth.estimate(Sample.of(Clouds.map(x, value -> 0.9 * value)), y).lower();
    assertThat(predicted)
        .isCloseTo((wider - narrower) / 0.2, within((d > 3 ? 0.15 : 0.04) * Math.abs(predicted)));
  }

  @Test
  void badMixturesAreRefused() {
    assertThatThrownBy(() -> GaussianMixture.of(new double[2], new double[][] {{1, 2}, {2, 1}}))
        .hasMessageContaining("negative eigenvalue");
    assertThatThrownBy(() -> GaussianMixture.of(new double[2], new double[][] {{1, 0}, {0.5, 1}}))
        .hasMessageContaining("not symmetric");
    assertThatThrownBy(() ->
            SmoothWasserstein.withSigma(1)
                .estimate(Clouds.sample(1, 3, 2), GaussianMixture.standard(3)))
        .hasMessageContaining("the mixture has 3");
  }
}
