package dev.barrow.estimate;

import dev.barrow.ColumnScale;
import dev.barrow.Sample;
import dev.barrow.internal.Indices;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.OpenDevice;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * The coordinates in which a fit measures distances: the columns centred and scaled, and then
 * perhaps mixed by a lower triangular matrix.
 */
final class Units {
  static final Units OF_THE_DATA = new Units(null, new double[0], new double[0]);

  /** A blur hides the variance of a direction that is more than about so many times narrower. */
  private static final double RESOLVED_RATIO = 3;

  private static final Matrices MATRICES = new Matrices(OpenDevice.standard());

  private final @Nullable ColumnScale scale;

  /** Both are empty if the columns are only scaled. */
  private final double[] mixing;

  private final double[] unmixing;

  private Units(@Nullable ColumnScale scale, double[] mixing, double[] unmixing) {
    this.scale = scale;
    this.mixing = mixing;
    this.unmixing = unmixing;
  }

  static Units of(ColumnScale scale) {
    return new Units(scale, new double[0], new double[0]);
  }

  /** Returns those in which a covariance is the identity. */
  static Units whitening(Moments spread) {
    return mapping(spread, null);
  }

  /** Returns the data's own, but for the directions that σ would hide, which are stretched. */
  static Units resolving(Moments spread, double sigma) {
    int width = spread.mean().length;
    Whitening own = whiteningOf(spread);
    double[] deviations = IntStream.range(0, width).mapToDouble(i -> own.entry(i, i)).toArray();
    double least = Math.min(sigma, StatUtils.max(deviations)) / RESOLVED_RATIO;
    double[] lacking = new double[width];
    for (int i : Indices.where(width, i -> deviations[i] < least)) {
      lacking[i] = least * least - deviations[i] * deviations[i];
    }
    return StatUtils.max(lacking) == 0
        ? OF_THE_DATA
        : mapping(spread, whiteningOf(spread.widenedBy(lacking)));
  }

  private static Whitening whiteningOf(Moments spread) {
    return new Whitening(spread, i -> spread.variance(i) > 0 ? 0 : sizeOf(spread.mean()[i]));
  }

  private static double sizeOf(double constant) {
    return constant == 0 ? 1 : Math.abs(constant);
  }

  /** Maps a covariance to the target's, or to the identity. */
  private static Units mapping(Moments spread, @Nullable Whitening target) {
    int width = spread.mean().length;
    Whitening source = whiteningOf(spread);
    double[] units = new double[width];
    Arrays.setAll(units, i -> source.entry(i, i) / (target == null ? 1 : target.entry(i, i)));
    ColumnScale scale = ColumnScale.of(spread.mean(), units);
    if (spread.isDiagonal()) {
      return of(scale);
    }
    RealMatrix from = MatrixUtils.createRealMatrix(width, width);
    RealMatrix to = MatrixUtils.createRealIdentityMatrix(width);
    for (int i = 0; i < width; i++) {
      for (int j = 0; j <= i; j++) {
        from.setEntry(i, j, source.entry(i, j) / units[i]);
        to.setEntry(i, j, target == null ? to.getEntry(i, j) : target.entry(i, j));
      }
    }
    return new Units(scale, quotient(to, from), quotient(from, to));
  }

  /** Returns a lower triangle times the inverse of another, row after row. */
  private static double[] quotient(RealMatrix dividend, RealMatrix divisor) {
    double[][] rows = dividend.getData();
    for (double[] row : rows) {
      for (int j = row.length - 1; j >= 0; j--) {
        row[j] /= divisor.getEntry(j, j);
        for (int k = 0; k < j; k++) {
          row[k] -= row[j] * divisor.getEntry(j, k);
        }
      }
    }
    return MathArrays.concatenate(rows);
  }

  Sample apply(Sample sample) {
    if (scale != null && scale.centres().length != sample.dimension()) {
      throw new IllegalArgumentException(
          String.format(
              "the sample has %d columns, but the model has %d",
              scale.centres().length, sample.dimension()));
    }
    Sample scaled = scale == null ? sample : scale.apply(sample);
    return mixing.length == 0 ? scaled : scaled.withRows(times(mixing, scaled.toArray()));
  }

  /** Converts differences of rows, which lie one after another. */
  double[] applyToChanges(double[] changes) {
    return times(mixing, scaled(changes, -1));
  }

  double[] restoreChanges(double[] changes) {
    return scaled(times(unmixing, changes), 1);
  }

  double[] restore(double[] rows) {
    double[] changes = restoreChanges(rows);
    double[] centres = scale == null ? new double[1] : scale.centres();
    return IntStream.range(0, rows.length)
        .mapToDouble(i -> centres[i % centres.length] + changes[i])
        .toArray();
  }

  Sample restore(Sample sample) {
    return sample.withRows(restore(sample.toArray()));
  }

  private double[] scaled(double[] changes, int power) {
    if (scale == null) {
      return changes;
    }
    int width = scale.centres().length;
    double[] result = new double[changes.length];
    for (int i = 0; i < result.length; i++) {
      double unit = scale.unit(i % width);
      result[i] = power > 0 ? changes[i] * unit : changes[i] / unit;
    }
    return result;
  }

  private static double[] times(double[] matrix, double[] rows) {
    return matrix.length == 0
        ? rows
        : MATRICES.products(rows, matrix, (int) Math.round(Math.sqrt(matrix.length)));
  }
}
