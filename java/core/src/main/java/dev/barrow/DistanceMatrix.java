package dev.barrow;

import dev.barrow.internal.Flat;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalDouble;

/**
 * The result of {@link PairwiseDistances}: the distance W from each sample to each other, in the
 * data's units. The row is the first sample of a comparison and the column is the second. Both
 * count from 0, in the order in which the samples were given.
 */
public final class DistanceMatrix {
  private final int size;
  private final double[] distances;
  private final boolean isSymmetric;
  private final OptionalDouble regularisation;
  private final OptionalDouble sigma;

  DistanceMatrix(int size, double[] distances, MatrixMethod method) {
    this.size = size;
    this.distances = distances;
    isSymmetric = method.isSymmetric();
    regularisation = method.regularisation();
    sigma = method.sigma();
  }

  /** {@return the number of samples} */
  public int size() {
    return size;
  }

  /**
   * {@return the distance between two samples, which is not rescaled}
   *
   * @param first the index of the first sample, from 0 to {@link #size} − 1
   * @param second the index of the second sample, in the same range
   * @throws IndexOutOfBoundsException if an index is outside that range
   */
  public double distance(int first, int second) {
    return distances[Objects.checkIndex(first, size) * size + Objects.checkIndex(second, size)];
  }

  /**
   * {@return a copy of the distances from one sample to all samples}
   *
   * @param first the index of that sample, from 0 to {@link #size} − 1
   * @throws IndexOutOfBoundsException if the index is outside that range
   */
  public double[] row(int first) {
    int begin = Objects.checkIndex(first, size) * size;
    return Arrays.copyOfRange(distances, begin, begin + size);
  }

  /** {@return a copy of all distances, indexed by the first sample and then the second} */
  public double[][] distances() {
    return Flat.split(distances, size);
  }

  /**
   * {@return whether the method treats both samples alike, so that each pair was solved once} It
   * does not if the two trimmed shares differ, or if Sinkhorn runs a fixed number of iterations.
   */
  public boolean isSymmetric() {
    return isSymmetric;
  }

  /** {@return Sinkhorn's λ for all entries, in units of cost, or nothing for another method} */
  public OptionalDouble regularisation() {
    return regularisation;
  }

  /** {@return the smooth distance's σ for all entries, or nothing for another method} */
  public OptionalDouble sigma() {
    return sigma;
  }

  @Override
  public String toString() {
    return "DistanceMatrix[" + size + " x " + size + "]";
  }
}
