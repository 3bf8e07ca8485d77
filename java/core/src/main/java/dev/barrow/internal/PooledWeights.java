package dev.barrow.internal;

import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * The weights that two samples' rows keep in a permutation. Dividing each sample's by their own
 * mean would tie them to their sample, so they stay as given unless their units clearly differ.
 */
final class PooledWeights {
  /** The chance that weights of one law are taken for weights in different units. */
  private static final double FALSE_ALARM = 1e-4;

  private PooledWeights() {}

  /** Returns a weight for each row with mass, the first sample's and then the second's. */
  static double[] of(RowPair pair) {
    double[] first = logarithmsOf(pair.first());
    double[] second = logarithmsOf(pair.second());
    if (differInUnits(first, second)) {
      return MathArrays.concatenate(overTheirMean(first), overTheirMean(second));
    }
    return overTheirMean(MathArrays.concatenate(first, second));
  }

  private static double[] logarithmsOf(HeldRows sample) {
    double[] given = sample.weights().given();
    return IntStream.of(sample.rowsWithMass())
        .mapToDouble(row -> given.length == 0 ? 0 : Math.log(given[row]))
        .toArray();
  }

  /** Student's test of the logarithms. */
  private static boolean differInUnits(double[] first, double[] second) {
    int freedom = first.length + second.length - 2;
    double squares =
        StatUtils.populationVariance(first) * first.length
            + StatUtils.populationVariance(second) * second.length;
    if (squares == 0) {
      return true;
    }
    double error = Math.sqrt(squares / freedom * (1.0 / first.length + 1.0 / second.length));
    double gap = Math.abs(StatUtils.mean(first) - StatUtils.mean(second));
    return 2 * new TDistribution(freedom).cumulativeProbability(-gap / error) < FALSE_ALARM;
  }

  /** No weight vanishes, so that every deal leaves each side some mass. */
  private static double[] overTheirMean(double[] logarithms) {
    double largest = StatUtils.max(logarithms);
    return MathArrays.normalizeArray(
        Arrays.stream(logarithms).map(each -> Math.max(1e-280, Math.exp(each - largest))).toArray(),
        logarithms.length);
  }
}
