package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * Bounds the variance in every direction, by blaming the rows that lie far out in the widest ones.
 */
final class CovarianceCleaning extends Cleaning {
  /** A direction counts by its share of the largest variance, to this power. */
  private static final double FOCUS = 4;

  private double[] mean = {};

  /** A length in which no square overflows, and the variances in it, rising. */
  private double unit;

  private double[] variances = {};
  private double[][] directions = {};

  CovarianceCleaning(Sample sample, double order, Run run) {
    super(sample, order, run);
    Moments.requireFit(sample);
  }

  @Override
  double measure() {
    mean = keptMean();
    unit = Math.max(Double.MIN_NORMAL, StatUtils.max(keptRadii(mean)));
    double[] matrix =
        matrices.covariance(Internals.rowsOf(rows), Moments.sharesOf(kept), mean, unit, false);
    variances = Matrices.decompose(width, matrix);
    directions = Flat.split(matrix, width);
    return unit * Math.sqrt(Math.max(0, variances[width - 1]));
  }

  @Override
  double[] blame() {
    double largest = variances[width - 1];
    double[] units = new double[width];
    Arrays.fill(units, unit);
    List<double[]> widest =
        Arrays.stream(Indices.where(width, k -> variances[k] > 0.3 * largest))
            .mapToObj(
                k -> MathArrays.scale(Math.pow(variances[k] / largest, FOCUS / 2), directions[k]))
            .toList();
    return matrices.mappedSquares(Internals.rowsOf(rows), mean, units, Flat.join(widest));
  }

  @Override
  double[] shrunkTo(double scale) {
    int[] wide = Indices.where(width, k -> unit * Math.sqrt(variances[k]) > scale);
    double[] axes = Flat.join(Arrays.stream(wide).mapToObj(k -> directions[k]).toList());
    double[] values = rows.toArray();
    double[] centred = new double[values.length];
    Arrays.setAll(centred, i -> kept[i / width] > 0 ? (values[i] - mean[i % width]) / unit : 0);
    double[] moves = matrices.products(centred, axes, width);
    Arrays.setAll(
        moves, i -> moves[i] * (scale / Math.sqrt(variances[wide[i % wide.length]]) - unit));
    return MathArrays.ebeAdd(
        values, matrices.products(moves, Flat.transposed(axes, width), wide.length));
  }
}
