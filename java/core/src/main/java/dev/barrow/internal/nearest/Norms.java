package dev.barrow.internal.nearest;

/** Norms of any order, free of overflow and underflow in the powers. */
final class Norms {
  private Norms() {}

  /** The order is from 1 to infinity. */
  static double of(double[] values, double order) {
    double largest = 0;
    for (double value : values) {
      largest = Math.max(largest, Math.abs(value));
    }
    if (largest == 0 || Double.isInfinite(largest) || Double.isInfinite(order)) {
      return largest;
    }
    double sum = 0;
    for (double value : values) {
      double ratio = Math.abs(value) / largest;
      sum += order == 1 ? ratio : order == 2 ? ratio * ratio : Math.pow(ratio, order);
    }
    return largest * root(sum, order);
  }

  static double root(double value, double order) {
    return order == 1 ? value : order == 2 ? Math.sqrt(value) : Math.pow(value, 1 / order);
  }
}
