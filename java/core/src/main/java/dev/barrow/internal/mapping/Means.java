package dev.barrow.internal.mapping;

import dev.barrow.internal.bridge.Heap;

/** Running weighted means of rows. The mean of equal values is exactly that value. */
final class Means {
  private final int width;
  private final double[] means;
  private final double[] masses;

  Means(int count, int width) {
    this.width = width;
    means = Heap.doubles((long) count * width);
    masses = new double[count];
  }

  /** Adds one of some rows, which lie one after another, with a positive mass. */
  void add(int mean, double[] rows, int row, double mass) {
    masses[mean] += mass;
    double step = mass / masses[mean];
    for (int column = 0, to = mean * width, from = row * width; column < width; column++) {
      means[to + column] += step * (rows[from + column] - means[to + column]);
    }
  }

  /** Returns the means one after another, without a copy. */
  double[] values() {
    return means;
  }
}
