package dev.barrow.drift;

import dev.barrow.ColumnScale;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Lazy;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.curve.Reaches;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.hipparchus.stat.StatUtils;

/**
 * Finds near clusters that only one sample has. Many columns blur their gap in reach, but along the
 * line through their farthest rows a gap still shows.
 */
final class NewClusters {
  private static final int FEWEST_ROWS = 10;
  private static final int MOST_CLUSTERS = 4;

  private final Unmatched found;
  private final double[] lengths;

  /** {@code lengths} has each pooled row's distance from the other sample. */
  NewClusters(Unmatched found, double[] lengths) {
    this.found = found;
    this.lengths = lengths;
  }

  void mark(int side) {
    Supplier<double[]> centre =
        new Lazy<>(() -> ColumnScale.of(found.sampleOf(1 - side)).centres());
    for (int clusters = 0; clusters < MOST_CLUSTERS; clusters++) {
      int[] own = farthestMatched(side, FEWEST_ROWS);
      int[] others = farthestMatched(1 - side, 3);
      if (own.length < FEWEST_ROWS
          || lengths[own[own.length - 1]] <= lengths[others[others.length - 1]]) {
        return;
      }
      double[] along = lengthsAlong(centre.get(), own);
      Reaches line = new Reaches(Internals.rowsOf(found.pair()), along);
      double beyondOthers =
          StatUtils.max(along, found.pooled(1 - side, 0), found.sampleOf(1 - side).size());
      OptionalDouble gap =
          line.gaps(beyondOthers, beyondOthers, true)
              .filter(
                  end ->
                      found.rowsOf(side, row -> along[row] > end).length >= FEWEST_ROWS
                          && line.sharesBeyond(end).eps() <= IsolatedRows.MOST_UNMATCHED)
              .min();
      if (gap.isEmpty()) {
        return;
      }
      found.mark(row -> along[row] > gap.getAsDouble());
    }
  }

  /** Returns pooled rows, the farthest first. */
  private int[] farthestMatched(int side, int count) {
    int[] rows = Arrays.stream(found.matched(side)).map(row -> found.pooled(side, row)).toArray();
    return Indices.largestAmong(rows, lengths, count);
  }

  /** How far each matched row lies from the centre towards some pooled rows, or 0. */
  private double[] lengthsAlong(double[] centre, int[] rows) {
    RowPair pair = Internals.rowsOf(found.pair());
    double[] direction = new double[centre.length];
    Arrays.setAll(
        direction,
        axis -> Arrays.stream(rows).mapToDouble(row -> pair.get(row, axis) - centre[axis]).sum());
    double[] along = new double[lengths.length];
    for (int row : Indices.where(along.length, each -> !found.holds(each))) {
      for (int axis = 0; axis < centre.length; axis++) {
        along[row] += direction[axis] * (pair.get(row, axis) - centre[axis]);
      }
      along[row] = Math.max(0, along[row]);
    }
    return along;
  }
}
