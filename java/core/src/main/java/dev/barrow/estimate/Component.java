package dev.barrow.estimate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.ChiSquaredDistribution;
import org.hipparchus.distribution.continuous.FDistribution;
import org.hipparchus.special.Gamma;

/**
 * One Gaussian's view of the rows.
 *
 * @param logSpread the logarithm of the root of its determinant
 * @param deviations its own rows' standard deviation in each column, with the ties blurred
 * @param squares the squared Mahalanobis distances, which give its density
 * @param lenientSquares the same with slack in the tied columns, which cutoffs apply to
 * @param law the law of those for a row that the Gaussian made
 */
@SuppressWarnings("ArrayRecordComponent")
record Component(
    Moments moments,
    double logSpread,
    double[] deviations,
    double[] squares,
    double[] lenientSquares,
    Law law) {
  /** Rounds at the wide cutoff would let a near cluster in row by row, so only the last has it. */
  static final double CORE_SHARE = 0.975;

  static final double KEPT_SHARE = 0.999;

  /** The logarithm of its mass times its peak density, but for a constant. */
  double logHeight() {
    return Math.log(moments.mass()) - logSpread;
  }

  double logWidth() {
    return Arrays.stream(deviations).map(Math::log).average().orElseThrow();
  }

  /** Returns how far another's mean lies, in the column where that is most standard deviations. */
  double deviationsTo(Component other) {
    return IntStream.range(0, deviations.length)
        .mapToDouble(i -> Math.abs(other.moments.mean()[i] - moments.mean()[i]) / deviations[i])
        .max()
        .orElseThrow();
  }

  /** Returns each row's log density under a mixture, and writes each Gaussian's part of it. */
  static double[] logDensities(List<Component> mixture, double[][] parts) {
    double[] heights = mixture.stream().mapToDouble(Component::logHeight).toArray();
    double[][] squares = mixture.stream().map(Component::squares).toArray(double[][]::new);
    double[] densities = new double[squares[0].length];
    for (int row = 0; row < densities.length; row++) {
      double peak = Double.NEGATIVE_INFINITY;
      for (int k = 0; k < parts.length; k++) {
        parts[k][row] = heights[k] - squares[k][row] / 2;
        peak = Math.max(peak, parts[k][row]);
      }
      double total = 0;
      for (double[] part : parts) {
        part[row] = part[row] == peak ? 1 : Math.exp(part[row] - peak);
        total += part[row];
      }
      for (double[] part : parts) {
        part[row] /= total;
      }
      densities[row] = total == 1 ? peak : peak + Math.log(total);
    }
    return densities;
  }

  /**
   * The law of a squared distance with this mean and these degrees of freedom, from moments of
   * {@code count} rows, of which {@code spare} were not used up by the fit.
   */
  record Law(double mean, double freedom, double count, double spare) {
    /** A row that took no part in the moments follows an F law, which is wider for few rows. */
    private double quantile(double share) {
      return spare < 3
          ? new ChiSquaredDistribution(freedom).inverseCumulativeProbability(share)
          : freedom
              * (count - 1 / count)
              / spare
              * new FDistribution(freedom, spare).inverseCumulativeProbability(share);
    }

    /** By what factor the covariance of the rows below a quantile falls short. */
    double consistency(double share) {
      return consistencyAt(quantile(share));
    }

    private double consistencyAt(double quantile) {
      return Gamma.regularizedGammaP(freedom / 2, quantile / 2)
          / Gamma.regularizedGammaP(freedom / 2 + 1, quantile / 2);
    }

    double cutoff(double share) {
      double core = quantile(CORE_SHARE);
      return (share == CORE_SHARE ? core : quantile(share)) * consistencyAt(core) * mean / freedom;
    }
  }
}
