package dev.barrow.internal.bridge;

import java.util.Arrays;

/** The potentials and the trimmed mass of each row, as a native solver laid them out. */
public final class RowValues {
  private final double[] values;
  private final Marginals marginals;
  private final Measure measure;

  /** Copies both sides' potentials and then their trimmed masses, from {@code begin} on. */
  RowValues(double[] output, int begin, Marginals marginals, Measure measure) {
    this.values = Arrays.copyOfRange(output, begin, begin + 2 * marginals.rows());
    this.marginals = marginals;
    this.measure = measure;
  }

  public double[] firstPotentials() {
    return Arrays.copyOf(values, marginals.first().rows());
  }

  public double[] secondPotentials() {
    return Arrays.copyOfRange(values, marginals.first().rows(), marginals.rows());
  }

  public double[] trimmedFromFirst() {
    return trimmed(marginals.rows(), marginals.first(), measure.trimFirst());
  }

  public double[] trimmedFromSecond() {
    return trimmed(
        marginals.rows() + marginals.first().rows(), marginals.second(), measure.trimSecond());
  }

  private double[] trimmed(int begin, Weights weights, double share) {
    double[] trimmed = Arrays.copyOfRange(values, begin, begin + weights.rows());
    if (measure.movedMass() == 0) {
      // Every choice of rows is then as good as any other.
      Arrays.setAll(trimmed, row -> share * weights.mass(row));
    }
    return trimmed;
  }
}
