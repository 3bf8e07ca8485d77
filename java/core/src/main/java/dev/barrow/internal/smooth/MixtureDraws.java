package dev.barrow.internal.smooth;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.Mixture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** Random rows that stand for a mixture. Every Gaussian gets as many, so a light one is seen. */
final class MixtureDraws {
  /** These give the size of a sampling error to about 2%. */
  private static final int ROWS = 1024;

  private static final int FEWEST_ROWS_PER_GAUSSIAN = 16;

  private MixtureDraws() {}

  static HeldRows of(Mixture mixture, Run run) {
    int width = mixture.dimension();
    int each = Math.max(FEWEST_ROWS_PER_GAUSSIAN, ROWS / mixture.components());
    RandomGenerator random = run.random(0);
    List<double[]> parts = new ArrayList<>();
    double[] weights = new double[each * mixture.components()];
    for (int k = 0; k < mixture.components(); k++) {
      double[] mean = mixture.mean(k);
      double[] axes = mixture.covariance(k);
      double[] variances = Matrices.decompose(width, axes);
      double[] along = new double[each * width];
      Arrays.setAll(
          along, i -> Math.sqrt(Math.max(0, variances[i % width])) * random.nextGaussian());
      double[] rows =
          new Matrices(run.device()).products(along, Flat.transposed(axes, width), width);
      Arrays.setAll(rows, i -> rows[i] + mean[i % width]);
      parts.add(rows);
      Arrays.fill(weights, k * each, (k + 1) * each, mixture.weight(k));
    }
    HeldRows draws = HeldRows.copyOf(Flat.join(parts), width);
    return draws.withWeights(draws.weights().replacedBy(weights));
  }
}
