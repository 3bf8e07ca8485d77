package dev.barrow;

import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.SortedColumn;
import java.util.Arrays;

/**
 * A centre and a spread for each column, in its own units, that a minority of far rows cannot sway.
 */
public final class ColumnScale {
  /** More rows than this would move a median by under 1% of the spread. */
  private static final int MOST_ROWS = 20_000;

  private final double[] centres;
  private final double[] spreads;

  private ColumnScale(double[] centres, double[] spreads) {
    this.centres = centres;
    this.spreads = spreads;
  }

  /**
   * Returns a scale that was found earlier.
   *
   * @throws IllegalArgumentException unless each column has a finite centre and a spread of at
   *     least 0
   */
  public static ColumnScale of(double[] centres, double[] spreads) {
    if (centres.length != spreads.length) {
      throw new IllegalArgumentException(
          "there are " + spreads.length + " spreads for " + centres.length + " centres");
    }
    ColumnScale scale = new ColumnScale(centres.clone(), spreads.clone());
    for (int column = 0; column < centres.length; column++) {
      if (!(Double.isFinite(scale.centre(column)) && scale.spread(column) >= 0)) {
        throw new IllegalArgumentException(
            String.format(
                "the column at index %d has the centre %s and the spread %s",
                column, scale.centre(column), scale.spread(column)));
      }
    }
    return scale;
  }

  /**
   * Returns each column's weighted lower median, and its median absolute deviation times 1.4826,
   * from at most 20,000 rows that are drawn with a fixed seed. The spread of a normal column is its
   * standard deviation. Where many rows share one value, it is the usual distance of the others
   * from that. A constant column's is 0.
   */
  public static ColumnScale of(Sample sample) {
    int[] rows = Seeds.atMost(MOST_ROWS, sample.rows().rowsWithMass(), Seeds.fast(0, 0));
    double[] masses = Arrays.stream(rows).mapToDouble(sample::mass).toArray();
    double[] centres = new double[sample.dimension()];
    double[] spreads = new double[sample.dimension()];
    for (int column = 0; column < centres.length; column++) {
      Run.checkInterrupted();
      int axis = column;
      SortedColumn sorted =
          new SortedColumn(
              Arrays.stream(rows).mapToDouble(row -> sample.get(row, axis)).toArray(),
              masses,
              !sample.isWeighted());
      centres[column] = sorted.median();
      spreads[column] = sorted.spread();
    }
    return new ColumnScale(centres, spreads);
  }

  /** Returns one column's centre. */
  public double centre(int column) {
    return centres[column];
  }

  /** Returns one column's spread, which is 0 if it is constant. */
  public double spread(int column) {
    return spreads[column];
  }

  /** Returns a copy of the centres. */
  public double[] centres() {
    return centres.clone();
  }

  /** Returns a copy of the spreads. */
  public double[] spreads() {
    return spreads.clone();
  }

  /**
   * Returns what a column is divided by: its spread, or if that is 0 the size of its centre, or
   * else 1.
   */
  public double unit(int column) {
    return SortedColumn.unitOf(centres[column], spreads[column]);
  }

  /**
   * Returns the rows less the centres, in {@link #unit}s, with their weights. A value beyond 1e100
   * units is put at 1e100.
   *
   * @throws IllegalArgumentException if the sample has another number of columns
   */
  public Sample apply(Sample sample) {
    sample.requireDimension(centres.length, "the centres");
    double[] values = sample.toArray();
    for (int begin = 0; begin < values.length; begin += centres.length) {
      for (int column = 0; column < centres.length; column++) {
        double scaled = (values[begin + column] - centres[column]) / unit(column);
        values[begin + column] = Math.abs(scaled) < 1e100 ? scaled : Math.copySign(1e100, scaled);
      }
    }
    return sample.withRows(values);
  }

  /** Returns a scaled value in its column's own units. */
  public double restore(int column, double scaled) {
    return centres[column] + scaled * unit(column);
  }
}
