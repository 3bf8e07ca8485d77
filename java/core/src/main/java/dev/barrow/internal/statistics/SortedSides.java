package dev.barrow.internal.statistics;

import dev.barrow.internal.SortedColumn;
import dev.barrow.internal.bridge.Numbers;

/** The finite values of both sides, each rising. */
public final class SortedSides {
  private final double[][] sorted;

  private SortedSides(double[] reference, double[] current) {
    sorted = new double[][] {reference, current};
  }

  /** Takes over each side's values, among which there is no −0, and sorts them in place. */
  public static SortedSides of(double[] reference, double[] current) {
    return new SortedSides(Numbers.sortInPlace(reference), Numbers.sortInPlace(current));
  }

  /** Shares each side's values, which already rise. */
  public static SortedSides ofRising(double[] reference, double[] current) {
    return new SortedSides(reference, current);
  }

  /** The array is shared, and must not be changed. */
  public double[] of(int side) {
    return sorted[side];
  }

  public int size() {
    return sorted[0].length + sorted[1].length;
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
    return low;
  }

  /** Returns how many of a side's values lie from {@code low} to {@code high}, both included. */
  public int countWithin(int side, double low, double high) {
    return countBelow(side, Math.nextUp(high)) - countBelow(side, low);
  }

  /** Returns the pooled value that {@code rank} others come before. */
  public double pooled(int rank) {
    double[] first = sorted[0];
    double[] second = sorted[1];
    int low = Math.max(0, rank - second.length);
    for (int high = Math.min(rank, first.length); low < high; ) {
      int taken = (low + high) >>> 1;
      if (first[taken] < second[rank - taken - 1]) {
        low = taken + 1;
      } else {
        high = taken;
      }
    }
    return Math.min(
        low < first.length ? first[low] : Double.POSITIVE_INFINITY,
        rank - low < second.length ? second[rank - low] : Double.POSITIVE_INFINITY);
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
