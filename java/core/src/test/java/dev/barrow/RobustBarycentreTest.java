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
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RobustBarycentreTest {
  private final Random random = new Random(1);

  private double[][] normal(int rows, int columns) {
    return Clouds.normal(random, rows, columns);
  }

  private static double distance(Sample first, Sample second) {
    return RobustWasserstein.ofOrder(2).solve(first, second).distance();
  }

  @Test
  void agreesWithPotFromTheSameStart() throws IOException {
    PotCase pot = PotCase.load();
    Barycentre found =
        RobustBarycentre.of(pot.weighted())
            .withShares(pot.shares())
            .withStart(Sample.of(pot.start()))
            .withScaledColumns(false)
            .withTolerance(0)
            .solve();
    assertThat(found.rows().toArray()).containsExactly(pot.barycentre(), within(1e-12));
    double cost = 0;
    for (int i = 0; i < pot.shares().length; i++) {
      double exact = distance(found.rows(), pot.weighted().get(i));
      assertThat(found.distances()[i]).isCloseTo(exact, within(1e-12));
      cost += pot.shares()[i] * exact * exact;
    }
    assertThat(found.cost()).isCloseTo(cost, within(1e-11));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.2, 0.45})
  void translatesWithTheirOwnOutliersGiveTheMeanTranslate(double eps) {
    double[][] cloud = normal(180, 2);
    double[][] third = shifted(cloud, -1, 29);
    // The sizes differ, one sample holds the cloud twice, and one's junk lies on another's cloud.
    List<Sample> samples =
        List.of(
            joined(cloud, shifted(normal(20, 2), -1, 29)),
            joined(shifted(cloud, 7, 1), affine(normal(5, 2), new double[] {1e3, 1e6}, 0, 0)),
            joined(third, third, shifted(new double[31][2], -9999, 0)));
    Barycentre found = RobustBarycentre.of(samples).trimming(eps).withRows(180).solve();
    assertThat(found.junk())
        .extracting(JunkRows::rows)
        .containsExactly(range(180, 200), range(180, 185), range(360, 391));
    assertThat(distance(found.rows(), Sample.of(shifted(cloud, 2, 10)))).isLessThan(1e-12);
  }

  @Test
  void drawsOfUnequalSizesGiveTheNormalWithTheMeanDeviations() {
    List<Sample> samples =
        List.of(
            joined(
                affine(normal(900, 2), new double[] {1, 5e4}, 0, 0), shifted(normal(30, 2), 70, 0)),
            joined(affine(normal(1300, 2), new double[] {3, 1e4}, 10, 8e4)));
    Barycentre found = RobustBarycentre.of(samples).trimming(0.15).withRows(300).solve();
    double[] values = found.rows().toArray();
    double[] means = {5, 4e4};
    double[] deviations = {2, 3e4};
    for (int column = 0; column < 2; column++) {
      double squares = 0;
      for (int at = column; at < values.length; at += 2) {
        squares += Math.pow((values[at] - means[column]) / deviations[column], 2);
      }
      assertThat(found.mean()[column]).isCloseTo(means[column], within(0.08 * deviations[column]));
      assertThat(Math.sqrt(squares / 300)).isCloseTo(1, within(0.05));
    }
  }

  @Test
  void onTheLineItAveragesQuantilesByTheShares() {
    List<Sample> samples =
        List.of(
            Sample.of(new double[] {4, 0}),
            Sample.of(new double[] {8, 8, 100, 16}),
            Sample.of(new double[] {1, 2, 3, 4, 5}));
    Barycentre found = RobustBarycentre.of(samples).withShares(3, 1, 0).withRows(4).solve();
    assertThat(Arrays.stream(found.rows().toArray()).sorted().toArray())
        .containsExactly(new double[] {2, 2, 7, 28}, within(1e-12));
    assertThat(RobustBarycentre.of(samples).withRows(1).solve().rows().get(0, 0))
        .isCloseTo((2 + 33 + 3) / 3.0, within(1e-12));
    assertThat(RobustBarycentre.of(samples).solve().rows().size()).isEqualTo(5);
  }

  @Test
  void theUnitsOfAColumnChangeNothingElse() {
    List<double[][]> rows = List.of(normal(60, 2), Clouds.map(normal(45, 2), Math::exp));
    double[] gains = {1e-6, 1e9};
    Barycentre plain = RobustBarycentre.of(rows.stream().map(Sample::of).toList()).solve();
    Barycentre scaled =
        RobustBarycentre.of(rows.stream().map(each -> joined(affine(each, gains, 0, 0))).toList())
            .solve();
    assertThat(scaled.distances()).containsExactly(plain.distances(), within(1e-12));
    double[] values = scaled.rows().toArray();
    Arrays.setAll(values, at -> values[at] / gains[at % 2]);
    assertThat(values).containsExactly(plain.rows().toArray(), within(1e-12));
  }

  @Test
  void threadsChangeNothingAndTheCallerHearsAndInterrupts() {
    List<Sample> samples = Stream.of(300, 200, 250).map(rows -> joined(normal(rows, 3))).toList();
    Contaminated.assertWellBehaved((device, listener) ->
        RobustBarycentre.of(samples)
            .trimming(0.1)
            .on(device)
            .withProgress(listener)
            .solve()
            .rows());
  }

  @Test
  void badInputIsNamed() {
    Sample plane = Clouds.sample(1, 5, 2);
    Sample space = Clouds.sample(1, 5, 3);
    RobustBarycentre two = RobustBarycentre.of(List.of(plane, plane));
    assertThatThrownBy(() -> RobustBarycentre.of(List.of())).hasMessageContaining("empty");
    assertThatThrownBy(() -> RobustBarycentre.of(List.of(plane, space)))
        .hasMessageContaining("index 1 has 3 columns");
    assertThatThrownBy(() -> two.withStart(space)).hasMessageContaining("3 columns");
    assertThatThrownBy(() -> two.withRows(1_000_001)).hasMessageContaining("at most 1000000");
    assertThatThrownBy(() -> two.withShares(1)).hasMessageContaining("1 shares for 2 samples");
    assertThatThrownBy(() -> two.withShares(1, -2)).hasMessageContaining("-2");
    assertThatThrownBy(() -> two.trimming(-0.1)).hasMessageContaining("-0.1");
    assertThatThrownBy(() -> two.withTolerance(Double.NaN)).hasMessageContaining("NaN");
  }
}
