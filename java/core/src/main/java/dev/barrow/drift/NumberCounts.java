package dev.barrow.drift;

import dev.barrow.internal.Indices;
import dev.barrow.internal.SortedColumn;
import dev.barrow.internal.statistics.SortedSides;
import dev.barrow.table.NumberColumn;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * How many of a column's values lie in each cell of the line, and the least and the greatest of
 * them as they were given.
 */
@SuppressWarnings("ArrayRecordComponent")
record NumberCounts(long[] counts, double[] lows, double[] highs) implements Serializable {
  /** As many as {@code BinnedNumbers} has bins. A wide table's columns share a limit. */
  private static final int MOST_QUANTILES = 2048;

  private static final int FEWEST_QUANTILES = 128;
  private static final int QUANTILES_OF_ALL_COLUMNS = 1 << 19;

  /** A value that the samples have so often gets a cell of its own, since it may be junk. */
  private static final int FEWEST_REPEATS = 3;

  /**
   * Returns the largest value of each cell. The cells follow the samples' quantiles, and go on far
   * beyond them in steps that are much smaller than a gap before junk.
   */
  static double[] edgesFor(SortedSides sample, int columns) {
    DoubleStream.Builder edges = DoubleStream.builder();
    // Negative placeholders stand apart from positive values however near they lie.
    edges.add(-Double.MIN_VALUE).add(0).add(Double.MAX_VALUE);
    double centre = 0;
    double unit = 1;
    if (sample.size() > 0) {
      centre = sample.pooledQuantile(0.5);
      unit = SortedColumn.unitOf(centre, sample.pooledSpread());
      int quantiles =
          Math.clamp(QUANTILES_OF_ALL_COLUMNS / columns, FEWEST_QUANTILES, MOST_QUANTILES);
      for (int step = 0; step <= quantiles; step++) {
        edges.add(sample.pooledQuantile((double) step / quantiles));
      }
      commonestOf(sample, quantiles / 2)
          .forEach(value -> edges.add(Math.nextDown(value)).add(value));
    }
    for (double power = 0; power < 100; power += power < 10 ? 1 / 16.0 : power < 30 ? 0.25 : 2) {
      edges.add(centre - unit * Math.pow(2, power)).add(centre + unit * Math.pow(2, power));
    }
    return edges
        .build()
        .filter(Double::isFinite)
        .map(edge -> edge + 0.0)
        .sorted()
        .distinct()
        .toArray();
  }

  private static DoubleStream commonestOf(SortedSides sample, int most) {
    double[] values = new double[sample.size()];
    double[] counts = new double[sample.size()];
    int distinct = 0;
    for (int side = 0; side < 2; side++) {
      for (int rank = 0; rank + FEWEST_REPEATS <= sample.size(side); rank++) {
        double value = sample.get(side, rank);
        if (sample.get(side, rank + FEWEST_REPEATS - 1) == value) {
          int count = sample.countWithin(side, value, value);
          values[distinct] = value;
          counts[distinct++] = count;
          rank += count - 1;
        }
      }
    }
    return Arrays.stream(Indices.largestFirst(Arrays.copyOf(counts, distinct)))
        .mapToDouble(place -> values[place])
        .distinct()
        .limit(most);
  }

  /** Counts some rows on a column's current side. */
  static NumberCounts of(SharedNumbers column, int[] rows, double[] edges) {
    NumberCounts found =
        new NumberCounts(
            new long[edges.length], new double[edges.length], new double[edges.length]);
    Arrays.fill(found.lows, Double.POSITIVE_INFINITY);
    Arrays.fill(found.highs, Double.NEGATIVE_INFINITY);
    NumberColumn given = column.cells(1).asNumbers();
    for (int row : rows) {
      double value = given.get(row);
      if (Double.isFinite(value)) {
        int place = Arrays.binarySearch(edges, column.rounded(value));
        found.add(place >= 0 ? place : -place - 1, 1, value, value);
      }
    }
    return found;
  }

  private void add(int cell, long count, double low, double high) {
    counts[cell] += count;
    lows[cell] = Math.min(lows[cell], low);
    highs[cell] = Math.max(highs[cell], high);
  }

  /** Adds another's counts to these, and returns them. */
  NumberCounts add(NumberCounts other) {
    for (int cell = 0; cell < counts.length; cell++) {
      add(cell, other.counts[cell], other.lows[cell], other.highs[cell]);
    }
    return this;
  }
}
