package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SampleHelpersTest {
  private final Sample weighted =
      Sample.of(new float[] {0.1f, 0, 3, 4, 6, 8}, 2).withWeights(1, 0, 3);

  @Test
  void bytesGiveTheSameSampleBackAndNoPartOfThemDoes() {
    byte[] bytes = weighted.toBytes();
    Sample read = Sample.fromBytes(bytes);
    assertThat(read.toArray()).containsExactly(0.1f, 0, 3, 4, 6, 8);
    assertThat(read.masses()).containsExactly(0.25, 0, 0.75);
    assertThat(read.toBytes()).isEqualTo(bytes);
    for (int length = 0; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> Sample.fromBytes(cut))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("do not hold");
    }
  }

  @Test
  void pooledRowsKeepTheirRelativeWeights() {
    Sample pooled = new SamplePair(weighted, Sample.of(new double[] {1, 2}, 2)).pooled();
    assertThat(pooled.toArray()).containsExactly(0.1f, 0, 6, 8, 1, 2);
    assertThat(pooled.masses())
        .containsExactly(new double[] {0.5 / 3, 1.5 / 3, 1.0 / 3}, within(1e-15));
  }

  @Test
  void thinningDrawsOnlyRowsWithMass() {
    assertThat(weighted.atMost(3, new Random(0))).isSameAs(weighted);
    assertThat(weighted.atMost(2, new Random(0)).toArray()).containsExactly(0.1f, 0, 6, 8);
  }

  @Test
  void distancesFromAPointAreEuclidean() {
    assertThat(weighted.select(1, 2).distancesFrom(0, 0))
        .containsExactly(new double[] {5, 10}, within(1e-6));
  }

  @Test
  void aScaleIsImmutableAndRefusesOtherColumns() {
    ColumnScale scale = ColumnScale.of(new double[] {3, 4}, new double[] {1.5, 0});
    scale.centres()[0] = 100;
    assertThat(scale.apply(weighted.select(2)).toArray()).containsExactly(2, 1);
    assertThatThrownBy(() -> scale.apply(Sample.of(new double[4])))
        .hasMessageContaining("1 columns");
    assertThatThrownBy(() -> ColumnScale.of(new double[1], new double[] {Double.NaN}))
        .hasMessageContaining("NaN");
  }
}
