package dev.barrow.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MixtureSearchTest {
  private static final MinimumDistance ROBUST = MinimumDistance.trimming(0.1).withDraws(200);

  @Test
  void findsASmallCluster() throws IOException {
    GaussianMixture found =
        ROBUST.fit(FitCases.read("mixture_small_cluster"), Model.gaussianMixture(3)).parameters();
    assertThat(found.weights()).containsExactly(new double[] {0.6, 0.25, 0.15}, within(0.005));
    assertThat(MathArrays.concatenate(found.mean(0), found.mean(1), found.mean(2)))
        .containsExactly(new double[] {0, 0, 10, 0, 0, 10}, within(0.1));
  }

  @Test
  void findsTwoAgesBesideIncome() throws IOException {
    GaussianMixture found =
        ROBUST.fit(FitCases.read("mixture_units"), Model.gaussianMixture(2)).parameters();
    assertThat(IntStream.of(0, 1).mapToDouble(k -> found.mean(k)[0]).sorted().toArray())
        .containsExactly(new double[] {25, 60}, within(0.2));
  }

  /** The junk is scattered or one repeated row, and it outweighs the small cluster. */
  @ParameterizedTest
  @ValueSource(doubles = {100, 0})
  void junkDoesNotTakeTheGaussianOfASmallCluster(double spread) {
    double[][] rows = Clouds.normal(new Random(1), 1000, 2);
    for (int row = 0; row < 160; row++) {
      rows[row][0] = row < 90 ? 80 + spread * rows[row][0] : 9 + rows[row][0];
      rows[row][1] *= row < 90 ? spread : 1;
    }
    GaussianMixture found = ROBUST.fit(Sample.of(rows), Model.gaussianMixture(2)).parameters();
    assertThat(found.mean(1)).containsExactly(new double[] {9, 0}, within(0.4));
  }

  @Test
  void aClusterOfJunkDoesNotMergeTwoNearClusters() {
    double[][] rows = Clouds.normal(new Random(2), 1000, 2);
    for (int row = 0; row < 400; row++) {
      rows[row][0] += row < 100 ? 200 : 5;
    }
    GaussianMixture found = ROBUST.fit(Sample.of(rows), Model.gaussianMixture(2)).parameters();
    assertThat(found.mean(1)).containsExactly(new double[] {5, 0}, within(0.3));
  }

  /** The clean rows are one Gaussian, so the second has nothing to gain among them. */
  @ParameterizedTest
  @CsvSource({"20, 0", "200, 50"})
  void aSpareGaussianGoesToASmallClusterUnlessItIsFar(double shift, int leftOut) {
    double[][] rows = Clouds.normal(new Random(4), 1000, 2);
    for (int row = 0; row < 50; row++) {
      rows[row][0] += shift;
    }
    int[] trimmed = ROBUST.fit(Sample.of(rows), Model.gaussianMixture(2)).trimmedRows();
    assertThat(IntStream.of(trimmed).filter(row -> row < 50)).hasSize(leftOut);
  }

  @Test
  void aFlagDoesNotPassForClusters() {
    double[][] rows = Clouds.normal(new Random(3), 600, 2);
    for (int row = 0; row < rows.length; row++) {
      rows[row][0] += row < 200 ? 6 : 0;
      rows[row][1] = row % 2;
    }
    GaussianMixture found = ROBUST.fit(Sample.of(rows), Model.gaussianMixture(2)).parameters();
    assertThat(found.mean(1)).containsExactly(new double[] {6, 0.5}, within(0.2));
  }
}
