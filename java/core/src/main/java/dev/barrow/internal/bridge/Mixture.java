package dev.barrow.internal.bridge;

import java.util.Arrays;
import java.util.Objects;

/**
 * A mixture of Gaussians as native code reads it.
 *
 * @param fields for each Gaussian its weight, its mean and its covariance
 */
@SuppressWarnings("ArrayRecordComponent")
public record Mixture(int dimension, int components, double[] fields) {
  public double weight(int component) {
    return fields[beginOf(component)];
  }

  public double[] mean(int component) {
    int begin = beginOf(component) + 1;
    return Arrays.copyOfRange(fields, begin, begin + dimension);
  }

  /** Returns a copy, row after row. */
  public double[] covariance(int component) {
    int begin = beginOf(component) + 1 + dimension;
    return Arrays.copyOfRange(fields, begin, begin + dimension * dimension);
  }

  private int beginOf(int component) {
    return Objects.checkIndex(component, components) * (fields.length / components);
  }
}
