package dev.barrow.estimate;

import dev.barrow.TestResult;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Replicates;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * What the bootstrap says of a smooth fit.
 *
 * @param <P> a member of the model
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
   * Returns a lower and an upper end for each parameter, each interval at this level by itself. A
   * Gaussian's parameters are its mean and then its covariance, row by row. A mixture has those of
   * each Gaussian, and then the weights.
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

  /** Tests whether the sample comes from some member of the model. */
  public TestResult modelTest() {
    return modelTest;
  }

  /**
   * Returns the members that are no farther from the sample than its own distribution may be. The
   * set holds all parameters at once with at least this confidence.
   */
  public Predicate<P> confidenceSet(double level) {
    double radius = norms[Replicates.rankOf(level, norms.length)];
    return member -> distanceTo.applyAsDouble(member) <= radius;
  }
}
