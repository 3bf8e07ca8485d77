package dev.barrow.estimate;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Each Gaussian's mean and Cholesky factor, and then the logarithms of all weights but the first.
 */
final class GaussianCoordinates implements Coordinates<GaussianMixture> {
  private final int width;
  private final boolean isDiagonal;
  private final double[] weights;
  private final double[] normals;

  /** For each Gaussian and column: the mean, and then that row of the factor. */
  private final double[] origin;

  private final double unit;

  GaussianCoordinates(
      GaussianMixture centre, boolean isDiagonal, int draws, RandomGenerator random) {
    this.width = centre.dimension();
    this.isDiagonal = isDiagonal;
    this.weights = centre.weights();
    this.normals = NormalDraws.of(draws / weights.length, width, isDiagonal, random);
    DoubleStream.Builder entries = DoubleStream.builder();
    double variance = 0;
    for (int k = 0; k < weights.length; k++) {
      double[] mean = centre.mean(k);
      double[][] covariance = centre.covariance(k);
      Whitening whitening = new Whitening(mean, covariance, i -> 0, isDiagonal);
      for (int i = 0; i < width; i++) {
        entries.add(mean[i]);
        for (int j = firstColumn(i); j <= i; j++) {
          entries.add(whitening.entry(i, j));
        }
        variance += weights[k] * covariance[i][i] / width;
      }
    }
    this.origin = entries.build().toArray();
    this.unit = variance > 0 ? Math.sqrt(variance) : 1;
  }

  private int firstColumn(int row) {
    return isDiagonal ? row : 0;
  }

  /** A light Gaussian takes longer steps, since it moves less mass. */
  private double stepOf(int entry) {
    return unit / Math.sqrt(weights[entry / (origin.length / weights.length)]);
  }

  private double[] entriesAt(double[] place) {
    return IntStream.range(0, origin.length)
        .mapToDouble(at -> origin[at] + stepOf(at) * place[at])
        .toArray();
  }

  private double[] weightsAt(double[] place) {
    return IntStream.range(0, weights.length)
        .mapToDouble(k -> weights[k] * (k == 0 ? 1 : Math.exp(place[origin.length + k - 1])))
        .toArray();
  }

  @Override
  public int size() {
    return origin.length + weightCoordinates();
  }

  @Override
  public int weightCoordinates() {
    return weights.length - 1;
  }

  @Override
  public double unit() {
    return unit;
  }

  @Override
  public boolean isDifferentiable() {
    return true;
  }

  @Override
  public GaussianMixture member(double[] place) {
    double[] entries = entriesAt(place);
    double[][] means = new double[weights.length][width];
    double[][][] covariances = new double[weights.length][width][width];
    int at = 0;
    for (int k = 0; k < weights.length; k++) {
      double[][] factor = new double[width][width];
      for (int i = 0; i < width; i++) {
        means[k][i] = entries[at++];
        for (int j = firstColumn(i); j <= i; j++) {
          factor[i][j] = entries[at++];
          covariances[k][i][j] =
              MathArrays.linearCombination(
                  Arrays.copyOf(factor[i], j + 1), Arrays.copyOf(factor[j], j + 1));
          covariances[k][j][i] = covariances[k][i][j];
        }
      }
    }
    return GaussianMixture.of(weightsAt(place), means, covariances);
  }

  @Override
  public Sample draws(double[] place) {
    double[] entries = entriesAt(place);
    double[] points = new double[weights.length * normals.length];
    for (int begin = 0; begin < points.length; begin += width) {
      int at = begin / normals.length * (origin.length / weights.length);
      int normal = begin % normals.length;
      for (int i = 0; i < width; i++) {
        double mean = entries[at++];
        double deviation = 0;
        for (int j = firstColumn(i); j <= i; j++) {
          deviation += entries[at++] * normals[normal + j];
        }
        points[begin + i] = mean + deviation;
      }
    }
    Sample sample = Sample.of(points, width);
    double[] masses = weightsAt(place);
    return masses.length == 1
        ? sample
        : sample.withWeights(
            IntStream.range(0, sample.size())
                .mapToDouble(row -> masses[row * width / normals.length])
                .toArray());
  }

  @Override
  public double[] pullBack(double[] place, double[] gradient) {
    double[] slopes = new double[size()];
    for (int begin = 0; begin < gradient.length; begin += width) {
      int at = begin / normals.length * (origin.length / weights.length);
      int normal = begin % normals.length;
      double step = stepOf(at);
      for (int i = 0; i < width; i++) {
        double pull = step * gradient[begin + i];
        slopes[at++] += pull;
        for (int j = firstColumn(i); j <= i; j++) {
          slopes[at++] += pull * normals[normal + j];
        }
      }
    }
    return slopes;
  }
}
