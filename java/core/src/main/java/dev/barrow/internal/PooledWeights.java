package dev.barrow.internal;

import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * The weights that two samples' rows keep in a permutation. Dividing each sample's by their own
 * mean would tie them to their sample, so they stay as given unless their units clearly differ.
 */
final class PooledWeights {
  /** The chance that weights of one law are taken for weights in different units or spreads. */
  private static final double FALSE_ALARM = 1e-4;

  private PooledWeights() {}

  /** Returns a weight for each row with mass, the first sample's and then the second's. */
  static double[] of(RowPair pair) {
    double[] first = logarithmsOf(pair.first());
    double[] second = logarithmsOf(pair.second());
    if (differInMean(first, second)) {
      return MathArrays.concatenate(overTheirMean(first), overTheirMean(second));
    }
    return overTheirMean(MathArrays.concatenate(first, second));
  }

  /**
   * Returns the weights to permute instead of the pooled ones, or none if those may follow one law.
   * Otherwise no permutation is exact, and a test takes the more careful of two. With equal masses
   * on both sides, each adds the noise that it has itself, however its weights depend on its
   * values. With masses in proportion to the effective sizes, a few heavy rows cannot hide their
   * own error.
   */
  static List<double[]> forUnlikeSpreads(double[] pooled, int firstSize) {
    double[] first = Arrays.copyOf(pooled, firstSize);
    double[] second = Arrays.copyOfRange(pooled, firstSize, pooled.length);
    if (!differInMean(deviationsOf(first), deviationsOf(second))) {
      return List.of();
    }
    double[] firstMasses = MathArrays.normalizeArray(first, 1);
    double[] secondMasses = MathArrays.normalizeArray(second, 1);
    return Stream.of(
            MathArrays.concatenate(firstMasses, secondMasses),
            MathArrays.concatenate(
                timesEffectiveSize(firstMasses), timesEffectiveSize(secondMasses)))
        .map(weights -> MathArrays.normalizeArray(weights, pooled.length))
        .toList();
  }

  /** Student's test of these is that of Brown and Forsythe, for the spread of the logarithms. */
  private static double[] deviationsOf(double[] weights) {
    double median = StatUtils.percentile(weights, 50);
    return Arrays.stream(weights).map(weight -> Math.abs(Math.log(weight / median))).toArray();
  }

  private static double[] timesEffectiveSize(double[] masses) {
    return MathArrays.scale(1 / StatUtils.sumSq(masses), masses);
  }

  private static double[] logarithmsOf(HeldRows sample) {
    double[] given = sample.weights().given();
    return IntStream.of(sample.rowsWithMass())
        .mapToDouble(row -> given.length == 0 ? 0 : Math.log(given[row]))
        .toArray();
  }

  /** Student's test. */
  private static boolean differInMean(double[] first, double[] second) {
    int freedom = first.length + second.length - 2;
    double squares =
        StatUtils.populationVariance(first) * first.length
            + StatUtils.populationVariance(second) * second.length;
    double gap = Math.abs(StatUtils.mean(first) - StatUtils.mean(second));
    if (squares == 0) {
      return gap > 0;
    }
    double error = Math.sqrt(squares / freedom * (1.0 / first.length + 1.0 / second.length));
    return 2 * new TDistribution(freedom).cumulativeProbability(-gap / error) < FALSE_ALARM;
  }

  /** No weight vanishes, so that every permutation leaves each side some mass. */
  private static double[] overTheirMean(double[] logarithms) {
    double largest = StatUtils.max(logarithms);
    return MathArrays.normalizeArray(
        Arrays.stream(logarithms).map(each -> Math.max(1e-280, Math.exp(each - largest))).toArray(),
        logarithms.length);
  }
}
