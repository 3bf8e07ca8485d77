package dev.barrow.internal.statistics;

import java.util.Arrays;

/** Cuts two sides' pooled values into bins of about equal counts, in one walk along both. */
final class PooledBins {
  private final SortedSides sorted;
  private final double[] edges;
  private final int[][] counts;
  private int bins;

  /** How many of each side's values lie in the bins so far. */
  private final int[] passed = new int[2];

  /** Up to {@code most} pooled values, each distinct one has a bin of its own. */
  PooledBins(SortedSides sorted, int most) {
    this.sorted = sorted;
    int size = sorted.size();
    int steps = Math.min(size, most);
    edges = new double[2 * steps];
    counts = new int[2][2 * steps];
    for (int step = 1; step <= steps; step++) {
      int wanted = (int) ((long) step * size / steps);
      if (wanted > passed[0] + passed[1]) {
        addUpTo(wanted, size > steps ? size / steps : size);
      }
    }
  }

  private void addUpTo(int wanted, int mostLight) {
    int first = ofFirstAmong(wanted);
    int second = wanted - first;
    double edge = lastOf(first, second);
    int firstEnd = endOf(0, edge, first);
    int secondEnd = endOf(1, edge, second);
    int firstBegin = beginOf(0, edge, first);
    int secondBegin = beginOf(1, edge, second);
    // A value that fills a bin gets one of its own, without the rarer values before it.
    boolean isHeavy =
        firstEnd + secondEnd - firstBegin - secondBegin > mostLight
            || firstEnd + secondEnd == sorted.size();
    if (isHeavy && firstBegin + secondBegin > passed[0] + passed[1]) {
      add(lastOf(firstBegin, secondBegin), firstBegin, secondBegin);
    }
    add(edge, firstEnd, secondEnd);
  }

  /** Returns how many of so many lowest pooled values are the first side's. */
  private int ofFirstAmong(int wanted) {
    int low = Math.max(passed[0], wanted - size(1));
    for (int high = Math.min(size(0), wanted - passed[1]); low < high; ) {
      int taken = (low + high) >>> 1;
      if (value(0, taken) < value(1, wanted - taken - 1)) {
        low = taken + 1;
      } else {
        high = taken;
      }
    }
    return low;
  }

  private double lastOf(int first, int second) {
    return Math.max(value(0, first - 1), value(1, second - 1));
  }

  /** Most values have no tie, and then need no search. */
  private int endOf(int side, double edge, int taken) {
    return taken < size(side) && value(side, taken) == edge
        ? sorted.countBelow(side, Math.nextUp(edge))
        : taken;
  }

  private int beginOf(int side, double edge, int taken) {
    int begin = taken - (value(side, taken - 1) == edge ? 1 : 0);
    return value(side, begin - 1) == edge ? sorted.countBelow(side, edge) : begin;
  }

  private void add(double edge, int firstEnd, int secondEnd) {
    counts[0][bins] = firstEnd - passed[0];
    counts[1][bins] = secondEnd - passed[1];
    edges[bins++] = edge;
    passed[0] = firstEnd;
    passed[1] = secondEnd;
  }

  private int size(int side) {
    return sorted.size(side);
  }

  private double value(int side, int rank) {
    return rank < 0 ? Double.NEGATIVE_INFINITY : sorted.get(side, rank);
  }

  /** Returns the largest value in each bin. */
  double[] edges() {
    return Arrays.copyOf(edges, bins);
  }

  Bins counted() {
    return new Bins(new int[][] {Arrays.copyOf(counts[0], bins), Arrays.copyOf(counts[1], bins)});
  }
}
