package dev.barrow.estimate;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.hipparchus.random.SobolSequenceGenerator;
import org.hipparchus.special.Erf;

/** Standard normal rows with less error than independent ones. */
final class NormalDraws {
  /** Beyond this, a short Sobol sequence is no more even than chance. */
  private static final int MOST_SOBOL_COLUMNS = 12;

  private NormalDraws() {}

  /** Returns about so many rows. Their odd moments vanish, and their covariance is the identity. */
  static double[] of(int wanted, int width, boolean isDiagonal, RandomGenerator random) {
    int half = Math.max(Math.max(wanted / 2, 8), isDiagonal ? 0 : 2 * width);
    double[] rows = new double[2 * half * width];
    double[] shift = random.doubles(width).toArray();
    SobolSequenceGenerator sobol =
        width <= MOST_SOBOL_COLUMNS ? new SobolSequenceGenerator(width) : null;
    for (int row = 0; row < half; row++) {
      double[] point = sobol == null ? random.doubles(width).toArray() : sobol.nextVector();
      for (int i = 0; i < width; i++) {
        double value =
            Math.sqrt(2) * Erf.erfInv((2 * ((point[i] + shift[i]) % 1) - 1) * (1 - 0.25 / half));
        rows[row * width + i] = value;
        rows[(half + row) * width + i] = -value;
      }
    }
    double[] weights = new double[2 * half];
    Arrays.fill(weights, 1);
    Whitening whitening =
        new Whitening(
            new double[width],
            Moments.of(rows, weights, isDiagonal).covariance(),
            i -> 1,
            isDiagonal);
    double[] white = new double[width];
    for (int row = 0; row < weights.length; row++) {
      whitening.whiten(rows, row, white);
      System.arraycopy(white, 0, rows, row * width, width);
    }
    return rows;
  }
}
