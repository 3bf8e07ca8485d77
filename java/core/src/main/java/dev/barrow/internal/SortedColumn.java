package dev.barrow.internal;

import dev.barrow.internal.bridge.Numbers;
import java.util.Arrays;
import java.util.OptionalDouble;

/** One column's values, rising, with their masses. */
public final class SortedColumn {
  /** The median of a standard normal variable's absolute value. */
  public static final double NORMAL_DEVIATION = 0.6744897501960817;

  private final double[] values;
  private final double[] masses;
  private final double total;

  public SortedColumn(double[] given, double[] givenMasses, boolean areEqual) {
    values = Numbers.sorted(given);
    masses = areEqual ? givenMasses : new double[values.length];
    total = Arrays.stream(givenMasses).sum();
    for (int row = 0; !areEqual && row < given.length; row++) {
      masses[Arrays.binarySearch(values, given[row] + 0.0)] += givenMasses[row];
    }
  }

  private SortedColumn(double[] values, double[] masses, double total) {
    this.values = values;
    this.masses = masses;
    this.total = total;
  }

  /** Takes distinct rising values, of which those without mass do not count. */
  public static SortedColumn ofSorted(double[] values, double[] masses) {
    double[] keptValues = new double[values.length];
    double[] keptMasses = new double[values.length];
    int count = 0;
    double total = 0;
    for (int place = 0; place < values.length; place++) {
      keptValues[count] = values[place] + 0.0;
      keptMasses[count] = masses[place];
      count += masses[place] > 0 ? 1 : 0;
      total += masses[place];
    }
    return new SortedColumn(Arrays.copyOf(keptValues, count), keptMasses, total);
  }

  public int size() {
    return values.length;
  }

  public double value(int place) {
    return values[place];
  }

  /** One of some equal values may have the mass of them all. */
  public double mass(int place) {
    return masses[place];
  }

  /**
   * Returns the robust standard deviation. Where many rows share one value, it is at least the
   * usual distance of the others from that.
   */
  public double spread() {
    double centre = median();
    double spread = medianDistance(centre, false) / NORMAL_DEVIATION;
    OptionalDouble common = commonValue(centre, spread);
    return common.isEmpty() ? spread : Math.max(spread, medianDistance(common.getAsDouble(), true));
  }

  /** Returns what a column is divided by: its spread, or else the size of its centre, or else 1. */
  public static double unitOf(double centre, double spread) {
    return spread > 0 ? spread : centre != 0 ? Math.abs(centre) : 1;
  }

  /** Allows for the rounding of a running sum. */
  private static double nearly(double mass) {
    return mass * (1 - 1e-11);
  }

  /** Returns the lower median. */
  public double median() {
    int place = 0;
    for (double passed = masses[0]; passed < nearly(total / 2) && place + 1 < values.length; ) {
      passed += masses[++place];
    }
    return values[place];
  }

  /**
   * Returns the lower median of the distances from one of the values, perhaps without the zeros.
   */
  double medianDistance(double from, boolean skipsTies) {
    int above = Arrays.binarySearch(values, from);
    int below = above - 1;
    double distance = 0;
    double passed = 0;
    double ties = 0;
    while ((below >= 0 || above < values.length)
        && (passed < nearly((total + ties) / 2) || (skipsTies && distance == 0))) {
      boolean goesUp =
          below < 0 || (above < values.length && values[above] - from < from - values[below]);
      int place = goesUp ? above++ : below--;
      distance = Math.abs(values[place] - from);
      passed += masses[place];
      ties = skipsTies && distance == 0 ? passed : ties;
    }
    return distance;
  }

  /**
   * Returns the commonest value within {@code reach} of the centre, if it has a quarter of the
   * mass.
   */
  OptionalDouble commonValue(double centre, double reach) {
    OptionalDouble found = OptionalDouble.empty();
    double most = nearly(total / 4);
    double run = 0;
    for (int place = 0; place < values.length; place++) {
      run = masses[place] + (place > 0 && values[place] == values[place - 1] ? run : 0);
      if (run > most && Math.abs(values[place] - centre) <= reach) {
        found = OptionalDouble.of(values[place]);
        most = run;
      }
    }
    return found;
  }
}
