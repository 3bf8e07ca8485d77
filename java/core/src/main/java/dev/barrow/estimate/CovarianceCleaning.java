package dev.barrow.estimate;

import dev.barrow.Sample;
import java.util.Arrays;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.MatrixUtils;

/**
 * Bounds the variance in every direction, by blaming the rows that lie far out in the widest ones.
 */
final class CovarianceCleaning extends Cleaning {
  /** A direction counts by its share of the largest variance, to this power. */
  private static final double FOCUS = 4;

  /** The kept rows about their mean, in a unit in which no square overflows. */
  private final double[] centred;

  private double unit;
  private double[] variances = {};
  private double[][] directions = {};

  CovarianceCleaning(Sample sample, double order) {
    super(sample, order);
    Moments.requireFit(sample);
    centred = new double[rows.length];
  }

  @Override
  double measure() {
    double[] mean = Moments.meanOf(rows, kept);
    Arrays.setAll(centred, i -> kept[i / width] > 0 ? rows[i] - mean[i % width] : 0);
    unit = Math.max(Double.MIN_NORMAL, Arrays.stream(centred).map(Math::abs).max().orElseThrow());
    Arrays.setAll(centred, i -> centred[i] / unit);
    EigenDecompositionSymmetric parts =
        new EigenDecompositionSymmetric(
            MatrixUtils.createRealMatrix(Moments.of(centred, kept, false).covariance()));
    variances = parts.getEigenvalues();
    directions = parts.getVT().getData();
    return unit * Math.sqrt(Math.max(0, variances[0]));
  }

  @Override
  double[] blame() {
    double[] blame = new double[kept.length];
    for (int k = 0; k < width && variances[k] > 0.3 * variances[0]; k++) {
      double weight = Math.pow(variances[k] / variances[0], FOCUS);
      for (int row = 0; row < blame.length; row++) {
        double along = along(k, row);
        blame[row] += weight * along * along;
      }
    }
    return blame;
  }

  private double along(int direction, int row) {
    double[] vector = directions[direction];
    double sum = 0;
    for (int i = 0; i < width; i++) {
      sum += vector[i] * centred[row * width + i];
    }
    return sum;
  }

  @Override
  double[] shrunkTo(double scale) {
    double[] moved = rows.clone();
    for (int k = 0; k < width && unit * Math.sqrt(variances[k]) > scale; k++) {
      double factor = scale / Math.sqrt(variances[k]) - unit;
      for (int row = 0; row < kept.length; row++) {
        double move = factor * along(k, row);
        for (int i = 0; i < width; i++) {
          moved[row * width + i] += move * directions[k][i];
        }
      }
    }
    return moved;
  }
}
