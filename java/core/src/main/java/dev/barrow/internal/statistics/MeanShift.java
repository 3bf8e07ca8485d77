package dev.barrow.internal.statistics;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Replicates;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.SortedColumn;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.hipparchus.special.Gamma;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.descriptive.DescriptiveStatistics;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** The difference between two sides' mean vectors. */
public final class MeanShift {
  /** Permutations are made in batches of about so many marks. */
  private static final int MARKS_AT_ONCE = 1 << 21;

  private static final int MOST_REFINED = 4;

  /** So many permutations beyond the observed value give its p-value without a fitted tail. */
  private static final int ENOUGH_BEYOND = 10;

  private final int rows;
  private final int referenceRows;
  private final double @Nullable [] weights;
  private final Run run;

  /** Each coordinate of all pooled rows in turn, less its mean, times the row's weight. */
  private final double[] centred;

  private final double[] difference;
  private final double length;
  private final double size;

  /** The points lie one after another, the reference's first. */
  public MeanShift(
      double[] points, int dimension, double @Nullable [] weights, int referenceRows, Run run) {
    this.rows = points.length / dimension;
    this.referenceRows = referenceRows;
    this.weights = weights;
    this.run = run;
    centred = Flat.transposed(points, dimension);
    difference = new double[dimension];
    double[] masses = new double[2];
    for (int row = 0; row < rows; row++) {
      masses[sideOf(row)] += weightOf(row);
    }
    double variance = 0;
    for (int axis = 0; axis < dimension; axis++) {
      double[] means = new double[2];
      for (int row = 0; row < rows; row++) {
        means[sideOf(row)] += weightOf(row) * centred[axis * rows + row] / masses[sideOf(row)];
      }
      difference[axis] = means[1] - means[0];
      double mean = (means[0] * masses[0] + means[1] * masses[1]) / (masses[0] + masses[1]);
      for (int row = 0; row < rows; row++) {
        double value = centred[axis * rows + row];
        double pull = weightOf(row) * (value - means[sideOf(row)]) / masses[sideOf(row)];
        variance += pull * pull;
        boolean isRounding = Math.abs(value - mean) <= 1e-7 * Math.abs(mean);
        centred[axis * rows + row] = isRounding ? 0 : weightOf(row) * (value - mean);
      }
    }
    length = Sizes.withoutNoise(MathArrays.safeNorm(difference), variance);
    size = length > 0 ? length / spreadAlongDifference(points) : 0;
  }

  private int sideOf(int row) {
    return row < referenceRows ? 0 : 1;
  }

  private double weightOf(int row) {
    return weights == null ? 1 : weights[row];
  }

  private double spreadAlongDifference(double[] points) {
    double[] direction = MathArrays.scale(1 / MathArrays.safeNorm(difference), difference);
    double[] along =
        Arrays.copyOf(
            new Matrices(run.device()).products(points, direction, direction.length),
            referenceRows);
    double[] masses = new double[referenceRows];
    Arrays.setAll(masses, this::weightOf);
    SortedColumn sorted = new SortedColumn(along, masses, weights == null);
    return SortedColumn.unitOf(sorted.median(), sorted.spread());
  }

  /** Returns the length of the difference, with the sampling noise taken out. */
  public double length() {
    return length;
  }

  /** Returns that length in the reference's robust standard deviations along the difference. */
  public double size() {
    return size;
  }

  /** Tests each coordinate, and returns the logarithm of the least corrected p-value. */
  public double logPOfCoordinates() {
    IntFunction<ScoreSum> sumOf =
        axis -> {
          double[] values = new double[rows];
          Arrays.setAll(values, row -> centred[axis * rows + row] / weightOf(row));
          return ScoreSum.ofRows(values, weights, referenceRows);
        };
    double[] deviates = new double[difference.length];
    Arrays.setAll(deviates, axis -> Math.abs(sumOf.apply(axis).deviate()));
    return Math.log(deviates.length)
        + Arrays.stream(Indices.largestFirst(deviates))
            .limit(MOST_REFINED)
            .mapToDouble(axis -> sumOf.apply(axis).logP())
            .min()
            .orElse(0);
  }

  /**
   * Tests the squared length by permutation. Beyond the permutations' range, the tail is that of a
   * shifted gamma distribution with their first three moments.
   */
  public double logPOfLength(int replicates) {
    double[] squares = new double[replicates + 1];
    int atOnce = Math.max(1, MARKS_AT_ONCE / rows);
    for (int begin = 0; begin < squares.length; begin += atOnce) {
      int first = begin;
      double[] marks = new double[Math.min(atOnce, squares.length - begin) * rows];
      run.forEach(marks.length / rows, i -> mark(marks, i * rows, first + i));
      double[] sums = new Matrices(run.device()).products(marks, centred, rows);
      for (int i = 0; i < sums.length; i++) {
        squares[begin + i / difference.length] += sums[i] * sums[i];
      }
    }
    if (weights != null) {
      WeightNoise noise = WeightNoise.of(weights, referenceRows);
      squares[0] *= Math.min(1, noise.permuted() / noise.own());
    }
    double[] permuted = Arrays.copyOfRange(squares, 1, squares.length);
    double counted = Replicates.pValue(squares[0], permuted);
    if (counted * squares.length > ENOUGH_BEYOND || replicates < 10 * ENOUGH_BEYOND) {
      return Math.log(counted);
    }
    return Math.log(Math.min(counted, fittedTail(squares[0], permuted)));
  }

  private void mark(double[] marks, int begin, int number) {
    if (number == 0) {
      Arrays.fill(marks, begin + referenceRows, begin + rows, 1);
      return;
    }
    boolean[] isCurrent = Seeds.choose(rows - referenceRows, rows, run.random(~number));
    for (int row = 0; row < rows; row++) {
      marks[begin + row] = isCurrent[row] ? 1 : 0;
    }
  }

  private static double fittedTail(double observed, double[] permuted) {
    double mean = StatUtils.mean(permuted);
    double[] relative = MathArrays.scale(1 / mean, permuted);
    DescriptiveStatistics moments = new DescriptiveStatistics(relative);
    // No sum of squares is less skewed than the gamma distribution of its mean and variance.
    double skewness = Math.max(moments.getSkewness(), 2 * moments.getStandardDeviation());
    double shape = 4 / (skewness * skewness);
    double standard = (observed / mean - 1) / moments.getStandardDeviation();
    return standard > 0 && Double.isFinite(shape + standard)
        ? Gamma.regularizedGammaQ(shape, shape + standard * Math.sqrt(shape))
        : 1;
  }
}
