package dev.barrow.internal.nearest;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Run;
import dev.barrow.internal.SortedColumn;
import dev.barrow.internal.bridge.HeldRows;
import java.util.Arrays;

/**
 * A few numbers for each column of a sample that hold whichever rows are trimmed. Cut the kept
 * values of a column, in rising order, into bins of equal mass. A bin's mean is lowest if the
 * largest values were trimmed, and highest if the smallest were. The sketch has both extremes.
 */
final class QuantileSketch {
  /** Enough to follow a skewed column, at half a kilobyte for each. */
  static final int BINS = 32;

  private static final double ROUNDING = 0x1p-51;

  private final double[][] lowest;
  private final double[][] highest;

  /** {@code trimmed} is the share of this sample that is left out, below 1. */
  QuantileSketch(HeldRows given, double trimmed) {
    HeldRows rows = given.withoutEmptyRows();
    double[] values = Flat.transposed(rows.toArray(), rows.dimension());
    double[] masses = rows.masses();
    lowest = new double[rows.dimension()][];
    highest = new double[rows.dimension()][];
    double drift = driftOf(masses.length);
    double width = (1 - trimmed) / BINS;
    for (int axis = 0; axis < lowest.length; axis++) {
      Run.checkInterrupted();
      double[] own = Arrays.copyOfRange(values, axis * masses.length, (axis + 1) * masses.length);
      SortedColumn column = new SortedColumn(own, masses, !rows.isWeighted());
      lowest[axis] = meansOfBins(column, -drift, width, -1);
      highest[axis] = meansOfBins(column, trimmed + drift, width, 1);
    }
  }

  /**
   * Returns how far a running sum of so many masses may be off. A bound trims that much more, or it
   * could count a trace of a far outlier that the solver leaves out.
   */
  static double driftOf(int rows) {
    return 1e-12 + ROUNDING * rows;
  }

  /**
   * Averages the quantile function over consecutive bins, rounding down or up by the sign. Beyond
   * the levels 0 and 1 that function stays constant.
   */
  private static double[] meansOfBins(SortedColumn column, double start, double width, int sign) {
    double[] means = new double[BINS];
    int last = column.size() - 1;
    int place = 0;
    double placeEnd = column.mass(0);
    for (int bin = 0; bin < BINS; bin++) {
      double level = start + bin * width;
      double end = Math.max(level + width, Math.nextUp(level));
      double inverseWidth = 1 / (end - level);
      double sum = 0;
      double size = 0;
      int terms = 0;
      for (; level < end; terms++) {
        while (place < last && placeEnd <= level) {
          placeEnd += column.mass(++place);
        }
        double next = place == last || placeEnd > end ? end : placeEnd;
        double term = (next - level) * inverseWidth * column.value(place);
        sum += term;
        size += Math.abs(term);
        level = next;
      }
      means[bin] = sum + sign * ROUNDING * (terms + 4) * size;
    }
    return means;
  }

  /** Returns, for each column, the norm of the least distances between the means of like bins. */
  double[] gapsFrom(QuantileSketch other, double order) {
    double[] norms = new double[lowest.length];
    double[] gaps = new double[BINS];
    for (int axis = 0; axis < norms.length; axis++) {
      for (int bin = 0; bin < BINS; bin++) {
        double above = lowest[axis][bin] - other.highest[axis][bin];
        double below = other.lowest[axis][bin] - highest[axis][bin];
        gaps[bin] = above > 0 ? above : below > 0 ? below : 0;
      }
      norms[axis] = Norms.of(gaps, order);
    }
    return norms;
  }

  /** Returns a trimmed mean of each column. Any point would keep the bounds valid. */
  double[] centre() {
    double[] centre = new double[lowest.length];
    for (int axis = 0; axis < centre.length; axis++) {
      for (int bin = 0; bin < BINS; bin++) {
        // These halves leave out the trimmed share at either end.
        centre[axis] += (bin < BINS / 2 ? highest : lowest)[axis][bin] / BINS;
      }
    }
    return centre;
  }
}
