package dev.barrow.internal.statistics;

import org.jspecify.annotations.Nullable;

/** A weighted correlation, and its variance if the values were normal. */
public record Correlation(double value, double variance) {
  /** Takes the rows from {@code begin} to before {@code end} in which neither value is NaN. */
  public static Correlation of(
      double[] x, double[] y, double @Nullable [] weights, int begin, int end) {
    double mass = 0;
    double squaredMass = 0;
    double meanX = 0;
    double meanY = 0;
    double xx = 0;
    double yy = 0;
    double xy = 0;
    for (int row = begin; row < end; row++) {
      if (!Double.isNaN(x[row] + y[row])) {
        double weight = weights == null ? 1 : weights[row];
        mass += weight;
        squaredMass += weight * weight;
        double offX = x[row] - meanX;
        double offY = y[row] - meanY;
        meanX += offX * (weight / mass);
        meanY += offY * (weight / mass);
        xx += weight * offX * (x[row] - meanX);
        yy += weight * offY * (y[row] - meanY);
        xy += weight * offX * (y[row] - meanY);
      }
    }
    if (!(xx > 0 && yy > 0)) {
      // A constant has no correlation, so no change of it can be told from noise.
      return new Correlation(0, Double.POSITIVE_INFINITY);
    }
    double value = xy / Math.sqrt(xx * yy);
    return new Correlation(value, Math.pow(1 - value * value, 2) * squaredMass / (mass * mass));
  }
}
