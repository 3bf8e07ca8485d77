package dev.barrow.estimate;

import dev.barrow.TestResult;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Replicates;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * Bootstrap confidence intervals, a confidence set and a goodness-of-fit test, from {@link
 * SmoothFit#bootstrap}.
 *
 * @param <P> the type of the model's parameters
 */
public final class FitInference<P> {
  /** The refitted parameters of the replicates under one null after another. */
  private final double[][] numbers;

  private final TestResult modelTest;
  private final double[] norms;
  private final ToDoubleFunction<P> distanceTo;

  FitInference(
      double[][] numbers,
      TestResult modelTest,
      double[] sortedNorms,
      ToDoubleFunction<P> distanceTo) {
    this.numbers = numbers;
    this.modelTest = modelTest;
    this.norms = sortedNorms;
    this.distanceTo = distanceTo;
  }

  /**
   * {@return a percentile interval for each parameter, as its lower and its upper limit} The
   * confidence level holds for each interval separately. A Gaussian's parameters are its mean and
   * then its covariance, row by row. A mixture has those of each component, and then the weights.
   *
   * @param level the confidence level, above 0 and below 1, such as 0.95
   * @throws IllegalArgumentException if the level is out of range, or there are fewer than (1 +
   *     level) / (1 − level) replicates
   */
  public double[][] intervals(double level) {
    int rank = Replicates.rankOf((1 + Checks.share(level, "the level")) / 2, norms.length);
    double[][] intervals = new double[numbers[0].length][];
    Arrays.setAll(intervals, i -> new double[] {-upperEnd(i, -1, rank), upperEnd(i, 1, rank)});
    return intervals;
  }

  private double upperEnd(int parameter, double sign, int rank) {
    double[] values = Arrays.stream(numbers).mapToDouble(each -> sign * each[parameter]).toArray();
    return Replicates.mostCareful(values, norms.length)[rank];
  }

  /**
   * {@return the test of the null hypothesis that the sample comes from some distribution in the
   * model}
   */
  public TestResult modelTest() {
    return modelTest;
  }

  /**
   * {@return a test of whether parameters lie in a joint confidence set} The set contains the
   * distributions in the model that are no farther from the sample than the true distribution may
   * be, so it is conservative.
   *
   * @param level the confidence level, above 0 and below 1, such as 0.95
   * @throws IllegalArgumentException if the level is out of range, or there are fewer than level /
   *     (1 − level) replicates
   */
  public Predicate<P> confidenceSet(double level) {
    double radius = norms[Replicates.rankOf(level, norms.length)];
    return member -> distanceTo.applyAsDouble(member) <= radius;
  }
}
