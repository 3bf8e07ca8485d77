package dev.barrow.internal.smooth;

import dev.barrow.internal.Pool;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.hipparchus.stat.StatUtils;

/**
 * How much the smoothed rows of a sample overlap, judged from the distances between some pairs. The
 * bootstrap works when each distinguishable cell of the smoothed distribution holds many rows.
 */
public final class Overlap {
  /** The least number of rows to a cell, and the number that the default σ gives. */
  private static final double FEWEST_ROWS_PER_CELL = 30;

  private static final double USUAL_ROWS_PER_CELL = 60;
  private static final int PAIRS = 2000;

  private final double[] lengths = new double[PAIRS];
  private final double[] weights = new double[PAIRS];
  private final double rows;

  private Overlap(RowPair pair, int count, IntToDoubleFunction massOf, double rows) {
    this.rows = rows;
    Random random = Seeds.random(0, 0);

    for (int i = 0; count > 1 && i < PAIRS; i++) {
      int a = random.nextInt(count);
      int b = (a + 1 + random.nextInt(count - 1)) % count;
      lengths[i] = pair.distance(a, b);
      weights[i] = massOf.applyAsDouble(a) * massOf.applyAsDouble(b) + Double.MIN_NORMAL;
    }
  }

  public static Overlap within(HeldRows sample) {
    return new Overlap(
        new RowPair(sample, sample), sample.size(), sample::mass, sample.effectiveSize());
  }

  /** Of the pooled rows, whichever sample each is in. */
  public static Overlap across(RowPair pair) {
    Pool pool = Pool.of(pair);
    int[] given = pool.givenRows();
    double[] weights = new double[pair.rows()];
    for (int row = 0; row < given.length; row++) {
      weights[given[row]] = pool.weight(row);
    }
    double effectiveShare = pool.size() / StatUtils.sumSq(weights);
    double fewer = Math.min(pool.firstSize(), pool.size() - pool.firstSize());
    return new Overlap(pair, pair.rows(), row -> weights[row], effectiveShare * fewer);
  }

  /** For a Gaussian with variances λ this is the product of 1 + λ/σ². */
  public double cells(double sigma) {
    double overlap = 0;
    double total = 0;
    for (int i = 0; i < PAIRS; i++) {
      double ratio = lengths[i] / sigma;
      overlap += weights[i] * Math.exp(-ratio * ratio / 4);
      total += weights[i];
    }
    return total == 0 ? 1 : Math.pow(total / overlap, 2);
  }

  public double usualSigma() {
    return sigmaFor(USUAL_ROWS_PER_CELL);
  }

  /** Throws unless the sample can be bootstrapped at this σ. */
  public static double cellsForBootstrap(HeldRows sample, double sigma) {
    if (sample.effectiveSize() < 1.5) {
      throw new IllegalArgumentException("the bootstrap needs more than one row with mass");
    }
    // On the line the distribution function has its limit law without any smoothing.
    if (sample.dimension() == 1) {
      return 1;
    }
    Overlap overlap = within(sample);
    overlap.requireValid(sigma);
    return overlap.cells(sigma);
  }

  private void requireValid(double sigma) {
    if (!holds(sigma, FEWEST_ROWS_PER_CELL)) {
      throw new IllegalArgumentException(
          String.format(
              "sigma = %s is too small for the bootstrap: the smoothed rows barely overlap, so an"
                  + " interval would be too narrow; %.0f such rows need a sigma of at least %.3g,"
                  + " and the permutation test works with any sigma",
              sigma, rows, 1.005 * sigmaFor(FEWEST_ROWS_PER_CELL)));
    }
  }

  private boolean holds(double sigma, double rowsPerCell) {
    return (cells(sigma) - 1) * rowsPerCell <= rows;
  }

  /**
   * Returns 0 if all rows are one point. Where any σ would do, it stops at a tenth of the shortest
   * distance.
   */
  private double sigmaFor(double rowsPerCell) {
    double low = Arrays.stream(lengths).filter(length -> length > 0).min().orElse(0) / 10;
    double high = Math.min(Double.MAX_VALUE, 10 * Arrays.stream(lengths).max().orElseThrow());
    while (low > 0 && high > 1.0001 * low) {
      double middle = Math.sqrt(low) * Math.sqrt(high);
      if (holds(middle, rowsPerCell)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }
}
