package dev.barrow.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.ColumnScale;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.hypothesis.Statistic;
import dev.barrow.internal.Seeds;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private static final Comparison QUICK = Comparison.standard().withReplicates(99);

  private static double[][] normal(long seed, int rows, int dimension) {
    return Clouds.normal(Seeds.random(seed, 0), rows, dimension);
  }

  private static DriftReport compare(double[][] reference, double[][] current) {
    return QUICK.compare(Sample.of(reference), Sample.of(current));
  }

  @Test
  void separatesJunkFromAShiftWhateverTheUnits() {
    double[][] reference = normal(1, 1000, 6);
    double[][] current = normal(2, 800, 6);
    Arrays.stream(current).forEach(row -> row[4] += 0.5);
    Arrays.stream(current, 0, 40).forEach(row -> row[1] += 50);
    reference[9][0] = -1e300;
    DriftReport report = compare(reference, current);
    assertThat(report.reference().rows()).containsExactly(9);
    assertThat(report.current().rows()).isEqualTo(IntStream.range(0, 40).toArray());
    assertThat(report.eps()).isEqualTo(0.05);
    assertThat(report.movedColumns()).extracting(ColumnChange::column).containsExactly(4);
    assertThat(report.columns().get(4).distance()).isCloseTo(0.5, within(0.12));
    ColumnScale scale = ColumnScale.of(Sample.of(reference));
    Clouds.assertClose(
        report.movement().distance(),
        RobustWasserstein.ofOrder(1)
            .trimming(0.001, 0.05)
            .solve(scale.apply(Sample.of(reference)), scale.apply(Sample.of(current)))
            .rescaledDistance(),
        1e-9);

    Stream.of(reference, current)
        .flatMap(Arrays::stream)
        .forEach(row -> row[4] = 1e3 + 1e-4 * row[4]);
    DriftReport rescaled = compare(reference, current);
    Clouds.assertClose(rescaled.movement().distance(), report.movement().distance(), 1e-6);
    assertThat(rescaled.columns().get(4).currentMedian()).isCloseTo(1000.00005, within(2e-5));
  }

  @Test
  void falseAlarmsStayAtTheLevelOnHeavyTailsAndClusters() {
    Comparison comparison = Comparison.standard().withReplicates(19).withMethod(Statistic.SLICED);
    long alarms =
        IntStream.range(0, 200)
            .filter(
                seed -> {
                  Random random = Seeds.random(seed, 1);
                  Sample[] samples = new Sample[2];
                  Arrays.setAll(
                      samples,
                      side ->
                          Sample.of(
                              Clouds.map(
                                  Clouds.normal(random, 150, 3),
                                  value ->
                                      seed % 2 == 0
                                          ? value / random.nextGaussian()
                                          : value + (random.nextInt(4) == 0 ? 30 : 0))));
                  return comparison.withSeed(seed).compare(samples[0], samples[1]).isSignificant();
                })
            .count();
    assertThat(alarms).isBetween(2L, 20L);
  }

  @Test
  void findsAChangeOfCorrelationAlone() {
    double[][] current = normal(2, 1000, 2);
    Arrays.stream(current).forEach(row -> row[1] = 0.6 * row[0] + 0.8 * row[1]);
    DriftReport report = compare(normal(1, 1000, 2), current);
    assertThat(report.isSignificant()).isTrue();
    assertThat(report.movedColumns()).isEmpty();
  }

  @Test
  void scoresEveryRowOfALargeSample() {
    double[][] reference = normal(1, 60_000, 8);
    double[][] current = normal(2, 60_000, 8);
    int[] planted = IntStream.range(0, 6).map(i -> 77 + 9000 * i).toArray();
    Arrays.stream(planted).forEach(row -> current[row][row % 8] = 14);
    // A rare cluster that both have is no junk, although a small part of either would miss it.
    Stream.of(reference, current)
        .forEach(rows -> Arrays.stream(rows, 0, 2).forEach(row -> row[0] -= 500));
    DriftReport report = compare(reference, current);
    assertThat(report.current().rows()).isEqualTo(planted);
    assertThat(report.reference().rows()).isEmpty();
    assertThat(report.movement().isExact()).isFalse();
  }

  @Test
  void aSentinelThatBecameCommonIsJunkButAChangeOfWeightsIsAMove() {
    double[][] reference = normal(1, 1000, 3);
    double[][] current = normal(2, 1000, 3);
    Arrays.stream(reference, 0, 10).forEach(row -> row[2] = -9999);
    Arrays.stream(current, 0, 80).forEach(row -> row[2] = -9999);
    DriftReport report = compare(reference, current);
    assertThat(report.current().rows()).isEqualTo(IntStream.range(0, 80).toArray());
    assertThat(report.movement().distance()).isLessThan(1);

    double[][] even = normal(3, 1000, 3);
    double[][] uneven = normal(4, 1000, 3);
    Arrays.stream(even, 0, 400).forEach(row -> row[0] += 40);
    Arrays.stream(uneven, 0, 600).forEach(row -> row[0] += 40);
    assertThat(compare(even, uneven).eps()).isZero();
    assertThat(compare(even, uneven).movedColumns())
        .extracting(ColumnChange::column)
        .containsExactly(0);
  }

  @Test
  void aLargeNewClusterIsReportedAndAWholeMoveIsNotJunk() {
    double[][] current = normal(2, 500, 3);
    Arrays.stream(current, 0, 250).forEach(row -> row[0] += 100);
    assertThat(compare(normal(1, 500, 3), current).current().share()).isEqualTo(0.5);
    Arrays.stream(current, 250, 500).forEach(row -> row[0] += 100);
    assertThat(compare(normal(1, 500, 3), current).eps()).isZero();
  }

  @Test
  void aNearClusterStandsOutAmongManyColumnsButAShiftOrAStretchDoesNot() {
    double[][] current = normal(2, 2000, 30);
    Arrays.stream(current, 0, 100).forEach(row -> row[0] += 10);
    assertThat(compare(normal(1, 2000, 30), current).current().rows())
        .isEqualTo(IntStream.range(0, 100).toArray());
    for (DoubleUnaryOperator change :
        List.<DoubleUnaryOperator>of(value -> value + 4, value -> 3 * value)) {
      double[][] moved = normal(3, 2000, 30);
      Arrays.stream(moved).forEach(row -> row[0] = change.applyAsDouble(row[0]));
      assertThat(compare(normal(1, 2000, 30), moved).eps()).isZero();
    }
  }

  @Test
  void constantColumnsAreFineAndTheirChangeIsFound() {
    double[][] constant = new double[50][2];
    DriftReport same = compare(constant, constant);
    assertThat(same.movement().distance()).isZero();
    assertThat(same.test().pValue()).isEqualTo(1);
    double[][] reference = Clouds.map(constant, zero -> 1e9);
    double[][] current = Clouds.map(constant, zero -> 1e9);
    Arrays.stream(current).forEach(row -> row[1]++);
    assertThat(compare(reference, current).movedColumns())
        .extracting(ColumnChange::column)
        .containsExactly(1);
  }

  @Test
  void aColumnOfHalfZerosKeepsASensibleScale() {
    double[] values = new Random(1).doubles(1001).toArray();
    Arrays.fill(values, 0, 500, 0);
    assertThat(ColumnScale.of(Sample.of(values)).unit(0)).isCloseTo(0.5, within(0.06));
  }

  @Property(tries = 150, seed = "1")
  void awkwardSamplesGetAReport(@ForAll long seed) {
    Random random = new Random(seed);
    int dimension = 1 + random.nextInt(4);
    Sample reference = Clouds.awkward(random, 1 + random.nextInt(60), dimension);
    DriftReport report =
        QUICK.compare(reference, Clouds.awkward(random, 1 + random.nextInt(60), dimension));
    assertThat(report.test().pValue()).isBetween(0.01, 1.0);
    assertThat(report.eps()).isBetween(0.0, 1.0);
    assertThat(QUICK.compare(reference, reference).movement().distance())
        .isCloseTo(0, within(1e-9));
  }
}
