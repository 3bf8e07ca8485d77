package dev.barrow;

import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.SortedColumn;
import java.util.Arrays;

/**
 * A robust centre and standard deviation for each column of a sample, in the column's own units.
 * Use it to standardise columns when a minority of the rows may be outliers. Methods call the
 * robust standard deviation the <i>spread</i>, and count columns from 0.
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
   * {@return a scale with a copy of these centres and robust standard deviations}
   *
   * @throws IllegalArgumentException if the arrays differ in length, a centre is not finite, or a
   *     standard deviation is negative or NaN
   */
  public static ColumnScale of(double[] centres, double[] spreads) {
    if (centres.length != spreads.length) {
      throw new IllegalArgumentException(
          "there are "
              + spreads.length
              + " standard deviations for "
              + centres.length
              + " centres");
    }
    ColumnScale scale = new ColumnScale(centres.clone(), spreads.clone());
    for (int column = 0; column < centres.length; column++) {
      if (!(Double.isFinite(scale.centre(column)) && scale.spread(column) >= 0)) {
        throw new IllegalArgumentException(
            String.format(
                "the column at index %d has the centre %s and the standard deviation %s",
                column, scale.centre(column), scale.spread(column)));
      }
    }
    return scale;
  }

  /**
   * Estimates the scale of a sample from at most 20,000 rows, which are drawn with a fixed seed.
   *
   * <p>A column's centre is its weighted lower median. Its robust standard deviation is 1.4826
   * times its median absolute deviation, which for normal data is the standard deviation. If a
   * quarter of the mass has one central value, it is at least the median distance of the other
   * values from that one, so only a constant column has 0.
   *
   * @return the centre and the robust standard deviation of each column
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

  /** {@return the centre of one column} */
  public double centre(int column) {
    return centres[column];
  }

  /** {@return the robust standard deviation of one column, which is 0 if the column is constant} */
  public double spread(int column) {
    return spreads[column];
  }

  /** {@return a copy of the centres of all columns} */
  public double[] centres() {
    return centres.clone();
  }

  /** {@return a copy of the robust standard deviations of all columns} */
  public double[] spreads() {
    return spreads.clone();
  }

  /**
   * {@return the positive number that {@link #apply} divides a column by} It is the robust standard
   * deviation. If that is 0, it is the absolute value of the centre, and if that is 0 too, it is 1.
   */
  public double unit(int column) {
    return SortedColumn.unitOf(centres[column], spreads[column]);
  }

  /**
   * Standardises a sample: subtracts each column's centre, and divides by its {@link #unit}.
   * Results are clamped to ±1e100.
   *
   * @return the standardised rows, with the sample's weights
   * @throws IllegalArgumentException if the sample has another number of columns than this scale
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

  /**
   * {@return a standardised value in its column's original units} This is the inverse of {@link
   * #apply}.
   */
  public double restore(int column, double scaled) {
    return centres[column] + scaled * unit(column);
  }
}
