package dev.barrow.hypothesis;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.estimate.Family;
import dev.barrow.estimate.Resilience;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Replicates;
import dev.barrow.internal.Run;
import java.util.Objects;

/**
 * A test on data of which a share ε may be junk. Tests are immutable. Rows are independent draws,
 * and a weight is a property of its row, not a count of rows.
 *
 * @param <T> the test
 */
public abstract class RobustTest<T extends RobustTest<T>> {
  final TestOptions options;

  RobustTest(TestOptions options) {
    this.options = options;
  }

  abstract T with(TestOptions other);

  /** Sets the order p of the distance. It is 1 by default, which is also the fastest. */
  public final T withOrder(double p) {
    return with(
        new TestOptions(
            options.eps(),
            RobustWasserstein.ofOrder(p).order(),
            options.statistic(),
            options.projections(),
            options.replicates(),
            options.isConservative(),
            options.run()));
  }

  /** Chooses the distance. */
  public final T withStatistic(Statistic statistic) {
    return with(
        Objects.requireNonNull(statistic, "statistic"),
        options.projections(),
        options.replicates(),
        options.isConservative(),
        options.run());
  }

  /** Chooses the sliced distance on so many lines. It has 128 by default. */
  public final T withProjections(int count) {
    return with(
        Statistic.SLICED,
        Checks.count(count, 1 << 12, "projections"),
        options.replicates(),
        options.isConservative(),
        options.run());
  }

  /** Sets the number of permutations. It is 999 by default. */
  public final T withReplicates(int count) {
    return with(
        options.statistic(),
        options.projections(),
        Replicates.checkedCount(count),
        options.isConservative(),
        options.run());
  }

  /** Also allows for rows that an adversary replaced, at a great cost in power. */
  public final T conservative() {
    return with(
        options.statistic(), options.projections(), options.replicates(), true, options.run());
  }

  /** Draws other permutations and lines. */
  public final T withSeed(long seed) {
    return with(options.run().withSeed(seed));
  }

  /** Returns this test on another CPU device. */
  public final T on(Device device) {
    return with(options.run().on(Internals.opened(device).requireCpu("a test")));
  }

  /** Returns this test with a listener for its calls. */
  public final T withProgress(ProgressListener listener) {
    return with(options.run().withProgress(listener::advancedTo));
  }

  private T with(Run run) {
    return with(
        options.statistic(),
        options.projections(),
        options.replicates(),
        options.isConservative(),
        run);
  }

  private T with(
      Statistic statistic, int projections, int replicates, boolean isConservative, Run run) {
    return with(
        new TestOptions(
            options.eps(),
            options.order(),
            statistic,
            projections,
            replicates,
            isConservative,
            run));
  }

  /** Sets the junk aside, and compares the distance of the rest with that of its permutations. */
  public abstract PermutationResult test(Sample first, Sample second);

  /**
   * The paper's test: it rejects if the robust distance passes 3ρ. That holds as the samples grow,
   * and promises to find only a distance beyond 45ρ.
   *
   * @param rho the clean distributions' resilience radius at three times the trimming
   */
  public final ThresholdResult thresholdTest(Sample first, Sample second, double rho) {
    double threshold = 3 * Checks.positive(rho, "rho");
    return new ThresholdResult(robustDistance(first, second), threshold);
  }

  /** Like {@link #thresholdTest(Sample, Sample, double)}, for clean distributions in a family. */
  public final ThresholdResult thresholdTest(Sample first, Sample second, Family family) {
    if (options.eps() == 0 || 3 * largerTrimming() >= 1) {
      throw new IllegalArgumentException(
          "a family gives this test no threshold at eps = " + options.eps());
    }
    Family ofOrder = family.withOrder(options.order());
    Resilience resilience =
        !isThresholdExact(first, second)
            ? ofOrder.maxSlicedResilience(1)
            : ofOrder.resilience(Math.max(first.dimension(), second.dimension()));
    return thresholdTest(first, second, resilience.radius(3 * largerTrimming()));
  }

  abstract double largerTrimming();

  abstract boolean isThresholdExact(Sample first, Sample second);

  abstract double robustDistance(Sample first, Sample second);
}
