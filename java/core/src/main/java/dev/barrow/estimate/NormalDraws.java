package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import java.util.random.RandomGenerator;
import org.hipparchus.random.SobolSequenceGenerator;
import org.hipparchus.special.Erf;

/** Standard normal rows with less error than independent ones. */
final class NormalDraws {
  /** Beyond this, a short Sobol sequence is no more even than chance. */
  private static final int MOST_SOBOL_COLUMNS = 12;

  private NormalDraws() {}

  /** Returns about so many rows. Their odd moments vanish, and their covariance is the identity. */
  static double[] of(int wanted, int width, boolean isDiagonal, Run run) {
    RandomGenerator random = run.random(0);
    int half = Math.max(Math.max(wanted / 2, 8), isDiagonal ? 0 : 2 * width);
    double[] rows = new double[2 * half * width];
    double[] shift = random.doubles(width).toArray();
    SobolSequenceGenerator sobol =
        width <= MOST_SOBOL_COLUMNS ? new SobolSequenceGenerator(width) : null;
    for (int row = 0; row < half; row++) {
      Run.checkInterrupted();
      double[] point = sobol == null ? random.doubles(width).toArray() : sobol.nextVector();
      for (int i = 0; i < width; i++) {
        double value =
            Math.sqrt(2) * Erf.erfInv((2 * ((point[i] + shift[i]) % 1) - 1) * (1 - 0.25 / half));
        rows[row * width + i] = value;
        rows[(half + row) * width + i] = -value;
      }
    }
    Sample drawn = Sample.of(rows, width);
    Matrices matrices = new Matrices(run.device());
    return new Whitening(Moments.of(drawn, drawn.masses(), isDiagonal, matrices), i -> 1)
        .whitened(drawn, matrices);
  }
}
