package dev.barrow.internal;

import dev.barrow.Sample;
import java.util.Arrays;
import java.util.OptionalDouble;

/** A centre and a spread for each column that a minority of far rows cannot sway. */
@SuppressWarnings("ArrayRecordComponent")
public record ColumnScale(double[] centres, double[] spreads) {
  private static final int MOST_ROWS = 20_000;

  /** The median of a standard normal variable's absolute value. */
  private static final double NORMAL_DEVIATION = 0.6744897501960817;

  /**
   * The spread of a normal column is its standard deviation. Where many rows share one value, it is
   * the usual distance of the others from that. A constant column's is 0.
   */
  public static ColumnScale of(Sample sample) {
    int[] rows = Seeds.atMost(MOST_ROWS, Indices.withMass(sample), Seeds.fast(0, 0));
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
      double spread = sorted.medianDistance(centres[column], false) / NORMAL_DEVIATION;
      OptionalDouble common = sorted.commonValue(centres[column], spread);
      spreads[column] =
          common.isEmpty()
              ? spread
              : Math.max(spread, sorted.medianDistance(common.getAsDouble(), true));
    }
    return new ColumnScale(centres, spreads);
  }

  /** Returns what a column is divided by. */
  public double unit(int column) {
    return spreads[column] > 0
        ? spreads[column]
        : centres[column] != 0 ? Math.abs(centres[column]) : 1;
  }

  /** Returns the rows in units of the spreads. One beyond 1e100 of them is put at 1e100. */
  public Sample apply(Sample sample) {
    double[] values = sample.toArray();
    for (int begin = 0; begin < values.length; begin += centres.length) {
      for (int column = 0; column < centres.length; column++) {
        double scaled = (values[begin + column] - centres[column]) / unit(column);
        values[begin + column] = Math.abs(scaled) < 1e100 ? scaled : Math.copySign(1e100, scaled);
      }
    }
    return sample.withRows(values);
  }

  public double restore(int column, double scaled) {
    return centres[column] + scaled * unit(column);
  }
}
