package dev.barrow.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.MaxSlicedWasserstein;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SlicedWasserstein;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  /** A member moves most if the ε that is removed lies at one far point. */
  @ParameterizedTest
  @CsvSource({"2, 1, 0.1", "4, 1, 0.02", "4, 2, 0.1", "8, 3, 0.25"})
  void theRadiusHoldsForTheWorstMemberAndIsNearlyReached(double q, double p, double eps) {
    Sample member = Sample.of(new double[] {0, 7}).withWeights(new double[] {1 - eps, eps});
    Family family = Family.boundedMoment(q).withOrder(p);
    double moved = RobustWasserstein.ofOrder(p).solve(member, member.select(0)).distance();
    assertThat(family.withScale(family.clean(member, 0).scale()).resilience(1).radius(eps))
        .isBetween(moved, 1.5 * moved);
  }

  @Test
  void theOtherRadiiHoldForTheirMembers() {
    // A tenth of the mass lies on the axes of 16 dimensions, so that the covariance is I.
    double[][] rows = new double[320][16];
    IntStream.range(0, 32)
        .forEach(row -> rows[row][row / 2] = (row % 2 - 0.5) * 2 * Math.sqrt(160));
    Sample member = Sample.of(rows);
    Sample rest = member.select(319);
    Family covariance = Family.boundedCovariance().withScale(1);
    double moved = RobustWasserstein.ofOrder(1).solve(member, rest).distance();
    assertThat(covariance.resilience(16).radius(0.1)).isBetween(moved, 1.5 * moved);
    moved = MaxSlicedWasserstein.ofOrder(1).solve(member, rest).distance();
    assertThat(covariance.maxSlicedResilience(1).radius(0.1)).isBetween(moved, 1.5 * moved);
    moved = SlicedWasserstein.ofOrder(1).solve(member, rest).distance();
    assertThat(Family.boundedMoment(2).withScale(4).averageSlicedResilience(16, 1).radius(0.1))
        .isBetween(moved, 1.5 * moved);
    // At this distance, a tenth of the mass brings the mean of exp(x²) to 2.
    moved = 0.1 * Math.sqrt(Math.log(11));
    assertThat(Family.subGaussian().withScale(1).resilience(1).radius(0.1))
        .isBetween(moved, 4 * moved);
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
    assertThat(resilience.errorBound(0.05, 20, 0.1)).isBetween(Math.abs(robust - 20), 5.0);
    double[] range = resilience.cleanDistanceRange(0.05, robust, 0.1);
    assertThat(20.0).isBetween(range[0], range[1]);
    assertThatThrownBy(() -> resilience.errorBound(1.0 / 3, 1, 0)).hasMessageContaining("1/3");
  }
}
