package dev.barrow.estimate;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Each Gaussian's mean and Cholesky factor, and then the logarithms of all weights but the first.
 */
final class GaussianCoordinates implements Coordinates<GaussianMixture> {
  private final int width;
  private final Units units;
  private final boolean isDiagonal;
  private final double[] weights;
  private final double[] normals;
  private final Matrices matrices;

  /** For each Gaussian and column: the mean, and then that row of the factor. */
  private final double[] origin;

  private final double unit;

  GaussianCoordinates(GaussianMixture centre, Units units, boolean isDiagonal, int draws, Run run) {
    this.units = units;
    this.width = centre.dimension();
    this.isDiagonal = isDiagonal;
    this.weights = centre.weights();
    this.normals = NormalDraws.of(draws / weights.length, width, isDiagonal, run);
    this.matrices = new Matrices(run.device());
    DoubleStream.Builder entries = DoubleStream.builder();
    double variance = 0;
    for (int k = 0; k < weights.length; k++) {
      Whitening whitening = new Whitening(Moments.of(centre, k, draws, isDiagonal), i -> 0);
      double[] mean = units.apply(Sample.of(centre.mean(k), width)).toArray();
      double[] factor = turned(units::applyToChanges, factorOf(whitening));
      for (int i = 0; i < width; i++) {
        entries.add(mean[i]);
        for (int j = firstColumn(i); j <= i; j++) {
          double entry = factor[placeInFactor(i, j)];
          entries.add(entry);
          variance += weights[k] * entry * entry / width;
        }
      }
    }
    this.origin = entries.build().toArray();
    this.unit = variance > 0 ? Math.sqrt(variance) : 1;
  }

  /**
   * It leaves out what only keeps a singular covariance from failing, which units could magnify.
   */
  private double[] factorOf(Whitening whitening) {
    double[] factor = new double[isDiagonal ? width : width * width];
    for (int j : Indices.where(width, whitening::varies)) {
      for (int i = j; i < (isDiagonal ? j + 1 : width); i++) {
        factor[placeInFactor(i, j)] = whitening.entry(i, j);
      }
    }
    return factor;
  }

  /** Changes the units of a factor, each of whose columns is a change of a row. */
  private double[] turned(UnaryOperator<double[]> change, double[] factor) {
    return isDiagonal
        ? change.apply(factor)
        : Flat.transposed(change.apply(Flat.transposed(factor, width)), width);
  }

  private int firstColumn(int row) {
    return isDiagonal ? row : 0;
  }

  /** A light Gaussian takes longer steps, since it moves less mass. */
  private double stepOf(int component) {
    return unit / Math.sqrt(weights[component]);
  }

  /** One Gaussian, or slopes with respect to one. The factor is a square, or only its diagonal. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Part(double[] mean, double[] factor) {}

  private int placeInFactor(int row, int column) {
    return isDiagonal ? row : row * width + column;
  }

  private Part partAt(double[] place, int component) {
    Part part = new Part(new double[width], new double[isDiagonal ? width : width * width]);
    int at = component * (origin.length / weights.length);
    double step = stepOf(component);
    for (int i = 0; i < width; i++) {
      part.mean()[i] = origin[at] + step * place[at++];
      for (int j = firstColumn(i); j <= i; j++) {
        part.factor()[placeInFactor(i, j)] = origin[at] + step * place[at++];
      }
    }
    return part;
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
    double[][] means = new double[weights.length][];
    double[][][] covariances = new double[weights.length][][];
    for (int k = 0; k < weights.length; k++) {
      Part part = partAt(place, k);
      double[] factor = turned(units::restoreChanges, part.factor());
      means[k] = units.restore(part.mean());
      covariances[k] = new Moments(1, 1, means[k], timesTransposed(factor, factor)).square();
    }
    return GaussianMixture.of(weightsAt(place), means, covariances);
  }

  @Override
  public Sample draws(double[] place) {
    double[] points = new double[weights.length * normals.length];
    for (int k = 0; k < weights.length; k++) {
      Part part = partAt(place, k);
      double[] deviations = timesTransposed(normals, part.factor());
      for (int i = 0; i < normals.length; i++) {
        points[k * normals.length + i] = part.mean()[i % width] + deviations[i];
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
    for (int k = 0, at = 0; k < weights.length; k++) {
      Part part =
          slopesOf(Arrays.copyOfRange(gradient, k * normals.length, (k + 1) * normals.length));
      double step = stepOf(k);
      for (int i = 0; i < width; i++) {
        slopes[at++] = step * part.mean()[i];
        for (int j = firstColumn(i); j <= i; j++) {
          slopes[at++] = step * part.factor()[placeInFactor(i, j)];
        }
      }
    }
    return slopes;
  }

  private Part slopesOf(double[] gradient) {
    double[] mean = new double[width];
    double[] diagonal = new double[width];
    for (int i = 0; i < gradient.length; i++) {
      mean[i % width] += gradient[i];
      diagonal[i % width] += gradient[i] * normals[i];
    }
    return new Part(
        mean,
        isDiagonal
            ? diagonal
            : matrices.products(
                Flat.transposed(gradient, width),
                Flat.transposed(normals, width),
                normals.length / width));
  }

  private double[] timesTransposed(double[] rows, double[] factor) {
    return isDiagonal
        ? IntStream.range(0, rows.length).mapToDouble(i -> rows[i] * factor[i % width]).toArray()
        : matrices.products(rows, factor, width);
  }
}
