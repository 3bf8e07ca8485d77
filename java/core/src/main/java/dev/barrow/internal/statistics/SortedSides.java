package dev.barrow.internal.statistics;

import dev.barrow.internal.SortedColumn;
import dev.barrow.internal.bridge.Numbers;
import org.jspecify.annotations.Nullable;

/** The finite values of both sides, each rising. */
public final class SortedSides {
  private static final int FAR_LONGER = 4;
  private static final int MOST_PROBES = 256;

  private final double[][] sorted;

  /** How many of a side's values come before each of {@code sorted}, if those stand for several. */
  private final int @Nullable [][] begins;

  private SortedSides(double[] reference, double[] current, int @Nullable [][] begins) {
    this.sorted = new double[][] {reference, current};
    this.begins = begins;
  }

  /** Takes over each side's values, among which there is no −0, and sorts them in place. */
  public static SortedSides of(double[] reference, double[] current) {
    return new SortedSides(Numbers.sortInPlace(reference), Numbers.sortInPlace(current), null);
  }

  /** Shares each side's values, which already rise. */
  public static SortedSides ofRising(double[] reference, double[] current) {
    return new SortedSides(reference, current, null);
  }

  /** Takes distinct rising values, and how often each side has each. */
  public static SortedSides ofCounts(double[] values, int[][] counts) {
    int[][] begins = new int[2][values.length + 1];
    for (int side = 0; side < 2; side++) {
      System.arraycopy(counts[side], 0, begins[side], 1, values.length);
      for (int place = 0; place < values.length; place++) {
        begins[side][place + 1] += begins[side][place];
      }
    }
    return new SortedSides(values, values, begins);
  }

  public int size(int side) {
    return begins == null ? sorted[side].length : begins[side][sorted[side].length];
  }

  public int size() {
    return size(0) + size(1);
  }

  /** Returns the value that {@code rank} others of its side come before. */
  public double get(int side, int rank) {
    if (begins == null) {
      return sorted[side][rank];
    }
    int low = 0;
    for (int high = sorted[side].length - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (begins[side][middle + 1] <= rank) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return sorted[side][low];
  }

  /** Returns how many of a side's values lie below this one. */
  public int countBelow(int side, double value) {
    double[] values = sorted[side];
    int low = 0;
    for (int high = values.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (values[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return begins == null ? low : begins[side][low];
  }

  /** Returns how many of a side's values lie from {@code low} to {@code high}, both included. */
  public int countWithin(int side, double low, double high) {
    return countBelow(side, Math.nextUp(high)) - countBelow(side, low);
  }

  /**
   * Estimates how many values so many of the reference's rows share, if it is far the longer side,
   * and else returns 0. Any of those sets could have fallen to the current table, whose own ties
   * then show too few of them.
   */
  public long unseenTies(int fewest) {
    if (size(0) <= (long) FAR_LONGER * size(1)) {
      return 0;
    }
    int probes = Math.min(size(0), MOST_PROBES);
    double sets = 0;
    for (int probe = 0; probe < probes; probe++) {
      int rank = (int) ((long) probe * size(0) / probes);
      double value = get(0, rank);
      boolean isTied =
          (rank > 0 && get(0, rank - 1) == value)
              || (rank + 1 < size(0) && get(0, rank + 1) == value);
      int rows = isTied ? countWithin(0, value, value) : 1;
      sets += rows >= fewest ? 1.0 / rows : 0;
    }
    return Math.round(sets * size(0) / probes);
  }

  /** Returns the pooled value that {@code rank} others come before. */
  public double pooled(int rank) {
    int low = Math.max(0, rank - size(1));
    for (int high = Math.min(rank, size(0)); low < high; ) {
      int taken = (low + high) >>> 1;
      if (get(0, taken) < get(1, rank - taken - 1)) {
        low = taken + 1;
      } else {
        high = taken;
      }
    }
    return Math.min(
        low < size(0) ? get(0, low) : Double.POSITIVE_INFINITY,
        rank - low < size(1) ? get(1, rank - low) : Double.POSITIVE_INFINITY);
  }

  public double pooledQuantile(double share) {
    return pooled((int) (share * (size() - 1)));
  }

  /**
   * Returns the pooled values' robust standard deviation. Where a quarter of them tie at the
   * median, it is at least the usual distance of the others from that.
   */
  public double pooledSpread() {
    double centre = pooledQuantile(0.5);
    double spread =
        (pooledQuantile(0.75) / 2 - pooledQuantile(0.25) / 2) / SortedColumn.NORMAL_DEVIATION;
    int below = countBelow(0, centre) + countBelow(1, centre);
    int ties = countWithin(0, centre, centre) + countWithin(1, centre, centre);
    int above = size() - below - ties;
    if (4L * ties < size() || ties == size()) {
      return spread;
    }
    return Math.max(
        spread,
        above > below ? pooled(size() - 1 - above / 2) - centre : centre - pooled(below / 2));
  }
}
