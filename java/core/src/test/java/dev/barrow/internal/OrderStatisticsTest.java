package dev.barrow.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.ColumnScale;
import dev.barrow.Sample;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

class OrderStatisticsTest {
  private static double lowerMedian(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[(sorted.length - 1) / 2];
  }

  @Test
  void aWeightCountsLikeRepeatedRows() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      double[] values = random.ints(1 + seed % 20, -3, 3 + seed % 9).asDoubleStream().toArray();
      double[] weights = random.ints(values.length, 1, 4).asDoubleStream().toArray();
      double[] repeated =
          IntStream.range(0, values.length)
              .boxed()
              .flatMapToDouble(i -> DoubleStream.generate(() -> values[i]).limit((long) weights[i]))
              .toArray();
      SortedColumn column = new SortedColumn(values, weights, false);
      double centre = lowerMedian(Arrays.stream(repeated));
      assertThat(column.median()).isEqualTo(centre);
      double[] distances = Arrays.stream(repeated).map(value -> Math.abs(value - centre)).toArray();
      assertThat(column.medianDistance(centre, false))
          .isEqualTo(lowerMedian(Arrays.stream(distances)));
      assertThat(column.medianDistance(centre, true))
          .isEqualTo(lowerMedian(Arrays.stream(distances).filter(distance -> distance > 0)));
      assertThat(ColumnScale.of(Sample.of(values).withWeights(weights)).spreads())
          .isEqualTo(ColumnScale.of(Sample.of(repeated)).spreads());
    }
  }

  @Test
  void zerosOfEitherSignAreOneValue() {
    SortedColumn column =
        new SortedColumn(
            new double[] {0.0, -0.0, 5, -0.0, -1}, new double[] {1, 2, 3, 1, 1}, false);
    assertThat(column.median()).isEqualTo(0);
    assertThat(column.medianDistance(0, true)).isEqualTo(5);
  }

  @Test
  void aPartialOrderIsTheStartOfTheWholeOne() {
    Random random = new Random(1);
    double[] values = random.ints(2000, 0, 300).asDoubleStream().toArray();
    // The largest values are the lightest, so the first guess of their number falls short.
    double[] masses =
        MathArrays.normalizeArray(
            Arrays.stream(values).map(value -> Math.exp(-value / 20)).toArray(), 1);
    for (double share : new double[] {0, 0.001, 0.2, 1}) {
      assertThat(Indices.largestUpTo(values, masses, share))
          .isEqualTo(Indices.upToMass(Indices.largestFirst(values), masses, share));
    }
  }
}
