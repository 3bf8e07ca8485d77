package dev.barrow.internal.sliced;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * One sample with its mean and covariance taken out, which leaves what is not normal in it. The
 * root of the covariance is the symmetric one, so that two like samples are turned alike.
 */
final class Standardised {
  /** A variance below this share of the largest is rounding. */
  private static final double LEAST_VARIANCE = 1e-10;

  /** The mean of √(1 + x²) for a standard normal x. */
  private static final double NORMAL_CONTRAST = 1.3545;

  private final int width;
  private final Matrices matrices;
  private final double[] masses;
  private final double[] inverseRoot;
  private final double[] white;
  private final double[] third;
  private final double[] fourth;

  Standardised(HeldRows rows, double[] mean, double[] covariance, Matrices matrices) {
    this.width = rows.dimension();
    this.matrices = matrices;
    this.masses = rows.masses();
    this.inverseRoot = inverseRoot(covariance, width, matrices);
    double[] centred = rows.toArray();
    for (int begin = 0; begin < centred.length; begin += width) {
      for (int axis = 0; axis < width; axis++) {
        centred[begin + axis] -= mean[axis];
      }
    }
    white = matrices.products(centred, inverseRoot, width);
    double[] leverages = new double[masses.length];
    Arrays.setAll(
        leverages,
        row -> masses[row] * StatUtils.sumSq(white, row * width, width) + Double.MIN_NORMAL);
    leverages = MathArrays.normalizeArray(leverages, 1);
    HeldRows whitened = HeldRows.copyOf(white, width);
    third = matrices.mean(whitened, leverages);
    fourth = matrices.covariance(whitened, leverages, new double[width], 1, false);
  }

  static double[] inverseRoot(double[] covariance, int width, Matrices matrices) {
    double[] axes = covariance.clone();
    double[] variances = Matrices.decompose(width, axes);
    double least = Math.max(Double.MIN_NORMAL, LEAST_VARIANCE * variances[width - 1]);
    double[] scaled = new double[axes.length];
    Arrays.setAll(
        scaled, i -> variances[i / width] > least ? axes[i] / Math.sqrt(variances[i / width]) : 0);
    return matrices.products(Flat.transposed(scaled, width), Flat.transposed(axes, width), width);
  }

  /** The mean of |z|² z, in proportion. It points along a skew. */
  double[] third() {
    return third;
  }

  /**
   * The mean of |z|² z zᵀ, in proportion. Its extreme axes are the flattest and the most peaked.
   */
  double[] fourth() {
    return fourth;
  }

  /** Returns the direction among the sample's own columns that projects as this one does here. */
  double[] unwhitened(double[] direction) {
    return matrices.products(direction, inverseRoot, width);
  }

  /**
   * Turns some unit vectors by Hyvärinen's fixed-point steps towards the least normal projections,
   * and returns them, the least normal first.
   */
  List<double[]> leastNormalFrom(double[] starts, int steps) {
    double[] columns = Flat.transposed(white, width);
    double[] directions = starts.clone();
    int count = starts.length / width;
    double[][] best = Flat.split(starts, width);
    double[] contrasts = new double[count];
    for (int step = 0; step < steps; step++) {
      Run.checkInterrupted();
      double[] places = matrices.products(directions, white, width);
      double[] slopes = new double[count];
      for (int line = 0; line < count; line++) {
        double contrast = -NORMAL_CONTRAST;
        for (int row = 0, at = line * masses.length; row < masses.length; row++, at++) {
          double square = 1 + places[at] * places[at];
          double inverse = 1 / Math.sqrt(square);
          double share = masses[row] * inverse;
          contrast += share * square;
          slopes[line] += share * inverse * inverse;
          places[at] *= share;
        }
        if (Math.abs(contrast) > contrasts[line]) {
          contrasts[line] = Math.abs(contrast);
          best[line] = Arrays.copyOfRange(directions, line * width, (line + 1) * width);
        }
      }
      double[] pulls = matrices.products(places, columns, masses.length);
      for (int i = 0; i < pulls.length; i++) {
        directions[i] = pulls[i] - slopes[i / width] * directions[i];
      }
      IntStream.range(0, count).forEach(line -> Frames.normalise(directions, line * width, width));
    }
    return IntStream.range(0, count)
        .boxed()
        .sorted(Comparator.comparingDouble(line -> -contrasts[line]))
        .map(line -> best[line])
        .toList();
  }
}
