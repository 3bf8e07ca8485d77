package dev.barrow.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Device;
import dev.barrow.access.Internals;
import dev.barrow.internal.Flat;
import java.util.Arrays;
import java.util.Random;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

/** The quick routines of a comparison, beside plain ones. */
class FastScoresTest {
  @Test
  void aNormalScoreHasNineDigits() {
    for (int step = 1; step < 2000; step++) {
      double exact = Normal.quantile(step / 2000.0);
      assertThat(Normal.score(step / 2000.0)).isCloseTo(exact, within(2e-9 * Math.abs(exact)));
    }
  }

  @Test
  void theRankedAnchorIsThatOfASort() {
    Random random = new Random(1);
    double[] points = random.doubles(700 * 3, -3, 3).toArray();
    double[] anchors = Arrays.copyOf(points, 40 * 3);
    for (int rank : new int[] {0, 6, 39}) {
      double[] lengths =
          NearAnchors.lengths(points, anchors, 3, rank, Internals.runOn(Device.cpu()));
      for (int row = 0; row < lengths.length; row++) {
        double[] point = Arrays.copyOfRange(points, 3 * row, 3 * row + 3);
        double[] rising =
            Arrays.stream(Flat.split(anchors, 3))
                .mapToDouble(anchor -> MathArrays.distance(point, anchor))
                .sorted()
                .toArray();
        assertThat(lengths[row]).isCloseTo(rising[rank], within(2e-6));
      }
    }
  }

  @Test
  void binsCountEveryValueOnceAndGiveAHeavyOneItsOwn() {
    Random random = new Random(2);
    for (int trial = 0; trial < 300; trial++) {
      int values = 2 + random.nextInt(200);
      double[][] sides = new double[2][];
      Arrays.setAll(
          sides,
          side ->
              random
                  .ints(side + random.nextInt(150), -values / 4, values)
                  .mapToDouble(each -> Math.max(each, 0))
                  .toArray());
      SortedSides sorted = SortedSides.of(sides[0], sides[1]);
      PooledBins pooled = new PooledBins(sorted, 16);
      double[] edges = pooled.edges();
      Bins bins = pooled.counted();
      assertThat(bins.rows()).isEqualTo(sorted.size());
      for (int bin = 0; bin < edges.length; bin++) {
        double low = bin == 0 ? -1 : Math.nextUp(edges[bin - 1]);
        assertThat(bins.count(0, bin)).isEqualTo(sorted.countWithin(0, low, edges[bin]));
        assertThat(bins.count(1, bin)).isEqualTo(sorted.countWithin(1, low, edges[bin]));
        int ties =
            sorted.countWithin(0, edges[bin], edges[bin])
                + sorted.countWithin(1, edges[bin], edges[bin]);
        assertThat(ties == bins.count(bin) || ties <= sorted.size() / 16).isTrue();
      }
    }
  }

  @Test
  void scoresTellApartValuesThatLieFarFromZero() {
    for (double offset : new double[] {0, 1e15, -1e15}) {
      double[] values = {offset + 2, Double.NaN, offset, offset + 1, offset + 1};
      // The shares 1/8 and 7/8 go to the nearest tenths.
      double outer = Normal.quantile(0.9);
      NormalScores scores = new NormalScores(values, new Ranks(values.length));
      assertThat(scores.ofGiven())
          .containsExactly(new double[] {outer, 0, -outer, 0, 0}, within(1e-8));
      assertThat(Arrays.stream(values).map(scores::of).toArray()).isEqualTo(scores.ofGiven());
    }
  }
}
