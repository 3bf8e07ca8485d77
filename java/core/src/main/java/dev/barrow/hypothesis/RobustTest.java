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
 * A hypothesis test that allows a share ε of the rows to be junk, such as outliers or placeholders.
 * A difference that is confined to that share of the rows is not detected. Tests assume that rows
 * are independent draws, and treat a weight as a property of its row and not as a count of rows.
 * They are immutable.
 *
 * @param <T> the type of the test itself
 */
public abstract class RobustTest<T extends RobustTest<T>> {
  final TestOptions options;

  RobustTest(TestOptions options) {
    this.options = options;
  }

  abstract T with(TestOptions other);

  /**
   * {@return a copy that uses the distance of order p} The default is 1, which is also the fastest.
   *
   * @throws IllegalArgumentException unless p is finite and at least 1
   */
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

  /**
   * {@return a copy that uses the exact or the sliced distance} The default is {@link
   * Statistic#AUTOMATIC}.
   */
  public final T withStatistic(Statistic statistic) {
    return with(
        Objects.requireNonNull(statistic, "statistic"),
        options.projections(),
        options.replicates(),
        options.isConservative(),
        options.run());
  }

  /**
   * {@return a copy that uses the sliced distance with this many projections} The sliced distance
   * has 128 by default.
   *
   * @throws IllegalArgumentException unless the count is from 1 to 4,096
   */
  public final T withProjections(int count) {
    return with(
        Statistic.SLICED,
        Checks.count(count, 1 << 12, "projections"),
        options.replicates(),
        options.isConservative(),
        options.run());
  }

  /**
   * {@return a copy that draws this many permutations} The default is 999. The smallest possible
   * p-value is 1 / (1 + count).
   *
   * @throws IllegalArgumentException unless the count is from 1 to 2^24
   */
  public final T withReplicates(int count) {
    return with(
        options.statistic(),
        options.projections(),
        Replicates.checkedCount(count),
        options.isConservative(),
        options.run());
  }

  /**
   * {@return a copy that stays valid even if an adversary chose the junk rows} It has much less
   * power.
   */
  public final T conservative() {
    return with(
        options.statistic(), options.projections(), options.replicates(), true, options.run());
  }

  /** {@return a copy with this seed for the permutations and projections} The default is 0. */
  public final T withSeed(long seed) {
    return with(options.run().withSeed(seed));
  }

  /**
   * {@return a copy that runs on a device} The default is {@link Device#cpu()}.
   *
   * @throws IllegalArgumentException if the device is a GPU
   */
  public final T on(Device device) {
    return with(options.run().on(Internals.opened(device).requireCpu("a test")));
  }

  /** {@return a copy that reports the progress of each call to a listener} */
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

  /**
   * Runs the permutation test. It sets aside the rows that could be junk, and compares the distance
   * between the other rows with its values under permutation.
   *
   * @return the statistic, its p-value and the rows that were set aside
   * @throws IllegalArgumentException if the samples' shapes do not suit the test
   */
  public abstract PermutationResult test(Sample first, Sample second);

  /**
   * Runs the threshold test of Nietert, Cummings and Goldfeld, which rejects if the robust distance
   * exceeds 3ρ. It gives no p-value. It is valid for large samples, even against an adversary, but
   * is only guaranteed to detect a distance above 45ρ.
   *
   * @param rho the clean distributions' {@linkplain Resilience#radius resilience radius} ρ at three
   *     times the trimming, in the data's units
   * @return the robust distance and the threshold
   * @throws IllegalArgumentException unless ρ is positive and finite, and the samples' shapes suit
   *     the test
   */
  public final ThresholdResult thresholdTest(Sample first, Sample second, double rho) {
    double threshold = 3 * Checks.positive(rho, "rho");
    return new ThresholdResult(robustDistance(first, second), threshold);
  }

  /**
   * Runs {@link #thresholdTest(Sample, Sample, double)} with the ρ of a family that contains the
   * clean distributions.
   *
   * @return the robust distance and the threshold
   * @throws IllegalArgumentException if the family has no {@linkplain Family#withScale scale} or
   *     does not allow the test's order, or if ε is 0. A test of independence also needs ε below
   *     about 0.183.
   */
  public final ThresholdResult thresholdTest(Sample first, Sample second, Family family) {
    if (options.eps() == 0 || 3 * largerTrimming() >= 1) {
      throw new IllegalArgumentException(
          "a family gives this test no threshold at eps = "
              + options.eps()
              + "; eps must be above 0, and below 0.183 for independence");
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
