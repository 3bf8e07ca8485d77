package dev.barrow.internal;

import dev.barrow.Sample;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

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
      double[] values = Arrays.stream(rows).mapToDouble(row -> sample.get(row, axis)).toArray();
      double centre = median(values, masses);
      double[] deviations = Arrays.stream(values).map(value -> Math.abs(value - centre)).toArray();
      centres[column] = centre;
      spreads[column] = median(deviations, masses) / NORMAL_DEVIATION;
      spreads[column] =
          Math.max(spreads[column], spreadAroundTies(values, masses, centre, spreads[column]));
    }
    return new ColumnScale(centres, spreads);
  }

  /** Returns 0 unless a quarter of the mass shares one value, within the spread of the centre. */
  private static double spreadAroundTies(
      double[] values, double[] masses, double centre, double spread) {
    Map<Double, Double> ties = new HashMap<>();
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    for (int eighth = 2; eighth <= 6; eighth++) {
      ties.put(sorted[sorted.length * eighth / 8], 0.0);
    }
    ties.put(centre, 0.0);
    ties.keySet().removeIf(value -> Math.abs(value - centre) > spread);
    ties.replaceAll(
        (value, zero) ->
            IntStream.range(0, values.length)
                .filter(i -> values[i] == value)
                .mapToDouble(i -> masses[i])
                .sum());
    Map.Entry<Double, Double> most = Collections.max(ties.entrySet(), Map.Entry.comparingByValue());
    if (most.getValue() < Arrays.stream(masses).sum() / 4) {
      return 0;
    }
    double[] distances =
        Arrays.stream(values).map(value -> Math.abs(value - most.getKey())).toArray();
    return median(
        distances,
        IntStream.range(0, values.length)
            .mapToDouble(i -> distances[i] > 0 ? masses[i] : 0)
            .toArray());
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
