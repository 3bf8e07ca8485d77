package dev.barrow;

import static dev.barrow.Contaminated.affine;
import static dev.barrow.Contaminated.joined;
import static dev.barrow.Contaminated.range;
import static dev.barrow.Contaminated.shifted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappingTest {
  private final Random random = new Random(1);

  private double[][] normal(int rows, int columns) {
    return Clouds.normal(random, rows, columns);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.2})
  void agreesWithPotOnTheCleanRowsAndOnNewOnes(double eps) throws IOException {
    PotCase pot = PotCase.load();
    double[][] junk = shifted(normal(eps == 0 ? 0 : 3, 3), 90, 0, 0);
    TransportMap map =
        Mapping.of(joined(pot.rows()[1], shifted(junk, 0, 500, 0)))
            .trimming(eps)
            .withScaledColumns(false)
            .fit(joined(junk, pot.rows()[0]));
    assertThat(map.apply(Sample.of(pot.rows()[0])).rows().toArray())
        .containsExactly(pot.images(), within(1e-12));
    assertThat(map.apply(Sample.of(pot.newRows())).rows().toArray())
        .containsExactly(pot.newImages(), within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.1, 0.3, 0.49})
  void undoesAShiftAndAGainAtAnyShareAboveTheJunk(double eps) {
    double[][] truth = normal(380, 2);
    double[] gains = {1000, 0.01};
    double[][] read = affine(truth, gains, 30_000, 0.02);
    // Rows stuck at 0 lie nearer to the target than any clean row, so a trimmed plan keeps them.
    Sample source = joined(read, new double[20][2]);
    TransportMap map =
        Mapping.of(joined(truth, shifted(normal(7, 2), 0, -80))).trimming(eps).fit(source);
    assertThat(map.sourceJunk().rows()).isEqualTo(range(380, 400));
    assertThat(map.sourceJunk().share()).isEqualTo(0.05);
    assertThat(map.sourceJunk().farRowsKept()).isEmpty();
    assertThat(map.targetJunk().rows()).isEqualTo(range(380, 387));
    MappedRows mapped = map.apply(source);
    assertThat(mapped.junkRows()).isEqualTo(range(380, 400));
    assertThat(mapped.rows().toArray()).isEqualTo(joined(truth, new double[20][2]).toArray());

    // Among new rows, junk may be the majority, and unlike any seen before.
    double[][] later = normal(50, 2);
    double[][] junk = affine(shifted(normal(70, 2), 0, 40), gains, 30_000, 0.02);
    mapped = map.apply(joined(affine(later, gains, 30_000, 0.02), junk));
    assertThat(mapped.junkRows()).isEqualTo(range(50, 120));
    assertThat(mapped.rows().toArray())
        .containsExactly(joined(later, junk).toArray(), within(1e-9));
  }

  @Test
  void onTheLineItMatchesQuantilesAndEqualRowsShareAnImage() {
    Sample source = Sample.of(new double[] {1, 0, 5, 1, 3}).withWeights(1, 1, 3, 1, 0);
    Sample target = Sample.of(new double[] {60, 10, 20, 30, 40, 50});
    MappedRows mapped = Mapping.of(target).fit(source).apply(source.select(0, 1, 2, 3));
    assertThat(mapped.rows().toArray())
        .containsExactly(new double[] {25, 10, 50, 25}, within(1e-12));
    assertThat(mapped.meanShift()[0]).isCloseTo(35 - 17 / 6.0, within(1e-12));
  }

  @Test
  void approachesTheMapBetweenTwoNormals() {
    // The optimal map from the standard normal to N(b, A²) is A x + b for a positive definite A.
    TransportMap map =
        Mapping.of(Sample.of(sheared(normal(1100, 2)))).fit(Sample.of(normal(1500, 2)));
    double[][] later = normal(300, 2);
    assertThat(errorOf(map, later, sheared(later))).isLessThan(0.15);
  }

  @Test
  void neighboursAverageOutTheNoiseOfThePlan() {
    double[] shift = {3, 0, 0, 0, 0, 0};
    Mapping mapping = Mapping.of(Sample.of(normal(600, 6)));
    double[][] truth = normal(600, 6);
    double[][] read = shifted(truth, shift);
    assertThat(errorOf(mapping.withNeighbours(30).fit(Sample.of(read)), read, truth))
        .isLessThan(errorOf(mapping.fit(Sample.of(read)), read, truth) / 3);
  }

  private static double errorOf(TransportMap map, double[][] rows, double[][] truth) {
    double[] images = map.apply(Sample.of(rows)).rows().toArray();
    return MathArrays.distance(images, Sample.of(truth).toArray()) / Math.sqrt(images.length);
  }

  private static double[][] sheared(double[][] rows) {
    return Arrays.stream(rows)
        .map(row -> new double[] {row[0] + 0.4 * row[1] + 3, 0.4 * row[0] + row[1] - 2})
        .toArray(double[][]::new);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7, 12})
  void aNewRowFollowsItsNearestRows(int columns) {
    double[][] source = normal(700, columns);
    Mapping mapping = Mapping.of(Sample.of(normal(300, columns))).withScaledColumns(false);
    Sample images = mapping.fit(Sample.of(source)).apply(Sample.of(source)).rows();
    double[][] later = normal(20, columns);
    Sample mapped = mapping.withNeighbours(4).fit(Sample.of(source)).apply(Sample.of(later)).rows();
    for (int row = 0; row < later.length; row++) {
      double[] point = later[row];
      double move =
          IntStream.range(0, source.length)
              .boxed()
              .sorted(Comparator.comparingDouble(i -> MathArrays.distance(source[i], point)))
              .limit(4)
              .mapToDouble(i -> (images.get(i, 0) - source[i][0]) / 4)
              .sum();
      assertThat(mapped.get(row, 0)).isCloseTo(point[0] + move, within(1e-12));
    }
  }

  @Test
  void theUnitsOfAColumnChangeNothingElse() {
    double[][] source = normal(150, 3);
    double[][] target = Clouds.map(normal(110, 3), Math::exp);
    double[] gains = {1e-9, 1, 1e12};
    Sample plain =
        Mapping.of(Sample.of(target)).fit(Sample.of(source)).apply(Sample.of(source)).rows();
    Sample other = Sample.of(affine(source, new double[] {5, 1e7, 1}, 32, 0, 0));
    Sample scaled =
        Mapping.of(Sample.of(affine(target, gains, 0, 0, 0))).fit(other).apply(other).rows();
    for (int at = 0; at < 450; at++) {
      assertThat(scaled.get(at / 3, at % 3) / gains[at % 3])
          .isCloseTo(plain.get(at / 3, at % 3), within(1e-9));
    }
  }

  @Test
  void constantColumnsAndSingleRowsAreShifted() {
    TransportMap map =
        Mapping.of(Sample.of(new double[][] {{7, 0}}))
            .trimming(0.4)
            .fit(Sample.of(new double[][] {{2, 0}}));
    assertThat(map.apply(Sample.of(new double[][] {{2, 0}, {3, 1}})).rows().toArray())
        .containsExactly(7, 0, 8, 1);
  }

  @Test
  void clustersAboveTheShareAndHeavyTailsAreNotJunk() {
    Sample clusters =
        joined(normal(600, 2), shifted(normal(340, 2), 30, 0), shifted(normal(60, 2), 0, 100));
    Sample skewed = Sample.of(Clouds.map(normal(2000, 3), Math::exp));
    for (int seed = 0; seed < 40; seed++) {
      Mapping mapping = Mapping.of(Sample.of(normal(1, 2))).trimming(0.05).withSeed(seed);
      assertThat(mapping.fit(clusters).sourceJunk().rows()).isEmpty();
    }
    assertThat(Mapping.of(skewed.select(0)).trimming(0.2).fit(skewed).sourceJunk().rows())
        .hasSizeLessThan(4);
  }

  @Test
  void aTailWithoutAGapStaysEvenWhereItThickens() {
    double[] values = new double[1000];
    Arrays.setAll(values, row -> row / 350.0 + (row < 700 ? 0 : row < 750 ? 4 : 10));
    Sample source = Sample.of(values);
    assertThat(Mapping.of(source).trimming(0.4).fit(source).sourceJunk().rows()).isEmpty();
  }

  @Test
  void junkAboveTheShareIsKeptAndPointedOut() {
    Sample source = joined(normal(90, 1), shifted(normal(6, 1), 50), shifted(normal(4, 1), -900));
    TransportMap map = Mapping.of(Sample.of(normal(50, 1))).trimming(0.04, 0).fit(source);
    assertThat(map.sourceJunk().rows()).isEqualTo(range(96, 100));
    assertThat(map.sourceJunk().farRowsKept()).isEqualTo(range(90, 96));
    assertThat(map.apply(source).junkRows()).isEqualTo(range(96, 100));
  }

  @Test
  void theShareIsOfMassAndNotOfRows() {
    Sample source = joined(normal(100, 2), shifted(normal(150, 2), 60, 0));
    double[] weights = IntStream.range(0, 250).mapToDouble(row -> row < 100 ? 27 : 2).toArray();
    TransportMap map =
        Mapping.of(Sample.of(normal(50, 2))).trimming(0.1).fit(source.withWeights(weights));
    assertThat(map.sourceJunk().rows()).isEqualTo(range(100, 250));
  }

  @Test
  void threadsChangeNothingAndTheCallerHearsAndInterrupts() {
    Sample source = joined(normal(900, 3), shifted(normal(20, 3), 0, 0, 40));
    Sample target = Sample.of(normal(700, 3));
    Contaminated.assertWellBehaved((device, listener) -> {
      boolean[] isApplying = {false};
      TransportMap map =
          Mapping.of(target)
              .trimming(0.1)
              .on(device)
              .withProgress(done -> listener.advancedTo(isApplying[0] ? (1 + done) / 2 : done / 2))
              .fit(source);
      isApplying[0] = true;
      return map.apply(source).rows();
    });
  }

  @Test
  void badInputIsNamed() {
    Mapping mapping = Mapping.of(Clouds.sample(1, 5, 2));
    assertThatThrownBy(() -> mapping.trimming(0.5)).hasMessageContaining("below 0.5, but is 0.5");
    assertThatThrownBy(() -> mapping.trimming(0, Double.NaN)).hasMessageContaining("NaN");
    assertThatThrownBy(() -> mapping.withNeighbours(0)).hasMessageContaining("neighbours");
    assertThatThrownBy(() -> mapping.fit(Clouds.sample(1, 5, 3))).hasMessageContaining("3 columns");
    assertThatThrownBy(() -> mapping.fit(Clouds.sample(2, 5, 2)).apply(Clouds.sample(1, 5, 4)))
        .hasMessageContaining("4 columns");
  }
}
