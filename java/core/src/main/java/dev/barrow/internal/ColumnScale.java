package dev.barrow.internal;

import dev.barrow.Sample;
import java.util.Arrays;

/** A centre and a spread for each column that a minority of far rows cannot sway. */
@SuppressWarnings("ArrayRecordComponent")
public record ColumnScale(double[] centres, double[] spreads) {
  private static final int MOST_ROWS = 20_000;

  /** The median of a standard normal variable's absolute value. */
  private static final double NORMAL_DEVIATION = 0.6744897501960817;

  /**
   * The spread of a normal column is its standard deviation. Where most rows share one value, it is
   * the usual distance of the others from that. A constant column's is 0.
   */
  public static ColumnScale of(Sample sample) {
    int[] rows = Seeds.atMost(MOST_ROWS, Indices.withMass(sample), Seeds.fast(0, 0));
    double[] masses = Arrays.stream(rows).mapToDouble(sample::mass).toArray();
    double[] centres = new double[sample.dimension()];
    double[] spreads = new double[sample.dimension()];
    for (int column = 0; column < centres.length; column++) {
      int axis = column;
      double[] values = Arrays.stream(rows).mapToDouble(row -> sample.get(row, axis)).toArray();
      double centre = median(values, masses);
      double[] deviations = Arrays.stream(values).map(value -> Math.abs(value - centre)).toArray();
      centres[column] = centre;
      spreads[column] = median(deviations, masses) / NORMAL_DEVIATION;
      if (spreads[column] == 0) {
        double[] offCentre = masses.clone();
        Arrays.setAll(offCentre, i -> deviations[i] > 0 ? masses[i] : 0);
        spreads[column] = median(deviations, offCentre);
      }
    }
    return new ColumnScale(centres, spreads);
  }

  /** The lower one, or the least value if there is no mass. */
  private static double median(double[] values, double[] masses) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    if (masses[0] > 0 && Arrays.stream(masses).allMatch(mass -> mass == masses[0])) {
      return sorted[(sorted.length - 1) / 2];
    }
    double half = Arrays.stream(masses).sum() / 2 * (1 - 1e-12);
    int low = 0;
    for (int high = sorted.length - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      double below = 0;
      for (int i = 0; i < values.length; i++) {
        below += values[i] <= sorted[middle] ? masses[i] : 0;
      }
      if (below >= half) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return sorted[low];
  }

  /** Returns what a column is divided by. */
  public double unit(int column) {
    return spreads[column] > 0 ? spreads[column] : 1;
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
    Sample scaled = Sample.of(values, centres.length);
    return sample.isWeighted() ? scaled.withWeights(sample.masses()) : scaled;
  }
}
