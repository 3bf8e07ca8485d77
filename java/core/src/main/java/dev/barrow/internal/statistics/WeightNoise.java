package dev.barrow.internal.statistics;

/**
 * The variance of a weighted sum of independent standard scores over the current rows, less their
 * pooled mean.
 *
 * @param own with each side's own weights
 * @param permuted when a permutation shares the weights out, as if both sides had the same kind
 */
record WeightNoise(double own, double permuted) {
  static WeightNoise of(double[] weights, int referenceRows) {
    double[] masses = new double[2];
    double[] squares = new double[2];
    for (int row = 0; row < weights.length; row++) {
      int side = row < referenceRows ? 0 : 1;
      masses[side] += weights[row];
      squares[side] += weights[row] * weights[row];
    }
    double mass = masses[0] / (masses[0] + masses[1]);
    double rows = (double) referenceRows / weights.length;
    return new WeightNoise(
        (1 - mass) * (1 - mass) * squares[0] + mass * mass * squares[1],
        rows * (1 - rows) * (squares[0] + squares[1]));
  }
}
