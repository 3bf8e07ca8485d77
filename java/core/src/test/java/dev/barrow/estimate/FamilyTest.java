package dev.barrow.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

class FamilyTest {
  @Test
  void boundedCovarianceRemovesAClusterAmongTheOrdinaryRadii() {
    double[][] rows = Clouds.normal(new Random(1), 3000, 100);
    for (int row = 0; row < 300; row++) {
      Arrays.setAll(rows[row], axis -> 1);
      rows[row][row % 100] += 0.5;
    }
    for (Family family :
        List.of(Family.boundedCovariance(), Family.boundedCovariance().withScale(1.25))) {
      CleanedSample cleaned = family.clean(Sample.of(rows), 0.1);
      assertThat(Arrays.stream(cleaned.trimmed(), 0, 300).sum()).isGreaterThan(0.09);
      assertThat(MathArrays.safeNorm(cleaned.mean())).isLessThan(0.25);
      assertThat(cleaned.distance()).isZero();
    }
  }

  @Test
  void everyFamilyRemovesScatteredJunk() {
    double[][] rows = Clouds.normal(new Random(1), 1000, 20);
    for (int row = 0; row < 100; row++) {
      MathArrays.scaleInPlace(Math.pow(10, 1.5 + 2 * row), rows[row]);
    }
    for (Family family :
        List.of(
            Family.boundedMoment(4).withScale(5),
            Family.boundedCovariance().withScale(1.2),
            Family.subGaussian().withScale(0.8))) {
      CleanedSample cleaned = family.clean(Sample.of(rows), 0.15);
      assertThat(Arrays.stream(cleaned.sample().masses(), 0, 100)).containsOnly(0.0);
      assertThat(Arrays.stream(cleaned.trimmed()).sum()).isBetween(0.1 - 1e-12, 0.11);
      assertThat(family.leastTrimming(Sample.of(rows), 0)).isEqualTo(0.1);
    }
  }

  @Property(tries = 100, seed = "1")
  void theResultIsAMemberAtTheStatedDistance(@ForAll long seed) {
    Random random = new Random(seed);
    Sample given = Clouds.awkward(random, 30, 1 + random.nextInt(3));
    double p = new double[] {1, 1.5}[random.nextInt(2)];
    double eps = random.nextInt(4) / 10.0;
    double scale = 0.2 + random.nextDouble();
    Family family =
        (random.nextBoolean() ? Family.boundedCovariance() : Family.boundedMoment(3)).withOrder(p);
    CleanedSample cleaned = family.withScale(scale).clean(given, eps);
    assertThat(family.clean(cleaned.sample(), 0).scale())
        .isLessThan(scale * (1 + 1e-9))
        .isCloseTo(cleaned.scale(), within(1e-9));
    assertThat(Arrays.stream(cleaned.trimmed()).sum()).isLessThan(eps + 1e-9);
    assertThat(
            RobustWasserstein.ofOrder(p).trimming(eps, 0).solve(given, cleaned.sample()).distance())
        .isLessThan(cleaned.distance() + 1e-8);
  }

  @Test
  void scalesAndDistancesOfTwoPoints() {
    Sample pair = Sample.of(new double[][] {{-3, -4}, {3, 4}});
    for (Family family :
        List.of(Family.boundedCovariance(), Family.boundedMoment(4).withOrder(2))) {
      Clouds.assertClose(family.clean(pair, 0).scale(), 5, 1e-12);
      Clouds.assertClose(family.withScale(2).clean(pair, 0).distance(), 3, 1e-9);
    }
  }

  @Test
  void radiiHaveTheirClosedForms() {
    double shape = 0.1 * (Math.pow(0.1, -0.5) + Math.pow(0.9, -0.5));
    Clouds.assertClose(
        Family.boundedMoment(2).withScale(3).resilience(7).radius(0.1), 3 * shape, 1e-12);
    Family covariance = Family.boundedCovariance().withScale(3);
    Clouds.assertClose(covariance.resilience(16).radius(0.1), 12 * shape, 1e-12);
    Clouds.assertClose(covariance.maxSlicedResilience(4).radius(0.1), 6 * shape, 1e-12);
    // In space a random line keeps half of a vector's length on average.
    Clouds.assertClose(
        Family.boundedMoment(2).withScale(3).averageSlicedResilience(3, 1).radius(0.1),
        1.5 * shape,
        1e-12);
    Clouds.assertClose(
        Family.subGaussian().withScale(1).resilience(4).radius(0.25),
        2 * Math.sqrt(2) * 0.25 * (2 + Math.pow(0.75, -0.5)),
        1e-12);
    assertThat(Family.vanishingTrimming(0.01)).isEqualTo(0.1);
    assertThatThrownBy(() -> covariance.withOrder(2)).hasMessageContaining("below 2");
  }

  @Test
  void theErrorBoundHoldsAndEndsAtAThird() {
    Resilience resilience = Family.boundedCovariance().withScale(1).resilience(1);
    double[] x = Clouds.sample(1, 1000, 1).toArray();
    double[] y = Arrays.stream(x).map(value -> value + 20).toArray();
    Arrays.fill(x, 0, 50, 20);
    Arrays.fill(y, 950, 1000, -1e9);
    double robust =
        RobustWasserstein.ofOrder(1).trimming(0.05).solve(Sample.of(x), Sample.of(y)).distance();
    Clouds.assertClose(
        resilience.errorBound(0.05, 20, 0.1), 2 * resilience.radius(0.15) + 3.1, 1e-12);
    assertThat(Math.abs(robust - 20)).isLessThan(resilience.errorBound(0.05, 20, 0.1));
    double[] range = resilience.cleanDistanceRange(0.05, robust, 0.1);
    assertThat(20.0).isBetween(range[0], range[1]);
    assertThatThrownBy(() -> resilience.errorBound(1.0 / 3, 1, 0)).hasMessageContaining("1/3");
  }
}
