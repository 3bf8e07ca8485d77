package dev.barrow.hypothesis;

import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.Trimming;
import dev.barrow.access.Internals;
import dev.barrow.internal.Flat;
import dev.barrow.internal.Pool;
import dev.barrow.internal.Replicates;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.sliced.SlicedPermutations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.util.MathArrays;

/**
 * Tests whether two samples come from the same distribution, allowing for outliers. The statistic
 * is the Wasserstein distance between them, so they need the same columns.
 *
 * <pre>{@code
 * double p = TwoSampleTest.trimming(0.05).test(reference, current).pValue();
 * }</pre>
 */
public final class TwoSampleTest extends RobustTest<TwoSampleTest> {
  /** Beyond this, a thousand exact solves take more than some seconds. */
  private static final int MOST_QUICK_ROWS = 640;

  private TwoSampleTest(TestOptions options) {
    super(options);
  }

  /**
   * {@return the test that allows the share {@code eps} of each sample to be junk} Junk is
   * well-separated outliers or repeated placeholder rows. With 0 this is the plain permutation
   * test, whose significance level is exact.
   *
   * @throws IllegalArgumentException unless the share is from 0 to 0.25
   */
  public static TwoSampleTest trimming(double eps) {
    return new TwoSampleTest(TestOptions.trimming(eps));
  }

  @Override
  TwoSampleTest with(TestOptions other) {
    return new TwoSampleTest(other);
  }

  @Override
  public PermutationResult test(Sample first, Sample second) {
    SamplePair pair = new SamplePair(first, second);
    Pool all = Pool.of(Internals.rowsOf(pair));
    Run run = options.run();
    Statistic method =
        options.settled(
            first.dimension() == 1 || Math.max(first.size(), second.size()) <= MOST_QUICK_ROWS);
    TwoSampleScreen screen =
        new TwoSampleScreen(pair, all, options.eps(), run.fork(0).step(0, 0.1));
    int[] firstRows = screen.keptOfFirst();
    int[] secondRows = screen.keptOfSecond();
    int fewer = Math.min(firstRows.length, secondRows.length);
    int more = Math.max(firstRows.length, secondRows.length);
    // Equal sizes make each solve an assignment, which is worth a few rows chosen by chance.
    boolean evensOut =
        options.eps() > 0
            && method == Statistic.EXACT
            && first.dimension() > 1
            && fewer >= 200
            && fewer >= 0.85 * more;
    Pool pool =
        all.restrictedTo(
            Seeds.atMost(evensOut ? fewer : more, firstRows, run.random(-1)),
            Seeds.atMost(evensOut ? fewer : more, secondRows, run.random(-2)));
    double[] distances = underEachNull(pool.nulls(), method, run.step(0.1, 1));
    if (options.isConservative() && options.eps() > 0) {
      // Each sample may have lost ε of its clean rows, and not the same ones.
      distances[0] =
          options
              .distance(method, Trimming.symmetric(2 * options.eps()))
              .solve(first, second)
              .distance();
    }
    return screen.resultOf(method, distances);
  }

  /** Returns the observed distance, which all the pools share, and the most careful replicates. */
  private double[] underEachNull(List<Pool> nulls, Statistic method, Run run) {
    double observed = 0;
    List<double[]> replicates = new ArrayList<>();
    for (int i = 0; i < nulls.size(); i++) {
      Run step = run.step((double) i / nulls.size(), (i + 1.0) / nulls.size());
      double[] distances = permutedDistances(nulls.get(i), method, step);
      observed = distances[0];
      replicates.add(Arrays.copyOfRange(distances, 1, distances.length));
    }
    return MathArrays.concatenate(
        new double[] {observed},
        Replicates.mostCareful(Flat.join(replicates), options.replicates()));
  }

  private double[] permutedDistances(Pool pool, Statistic method, Run run) {
    if (method == Statistic.SLICED || pool.rows().dimension() == 1) {
      return SlicedPermutations.means(
          pool, options.order(), options.projections(), options.replicates() + 1, run);
    }
    double[] distances =
        options.measureAll(
            pool.size(),
            number ->
                Internals.samplesOf(pool.split(SlicedPermutations.permutation(pool, number, run))),
            options.distance(method, Trimming.NONE)::solveAll,
            run);
    return MathArrays.ebeMultiply(
        distances,
        SlicedPermutations.noiseRatios(pool, pool.rows().dimension(), 0, distances.length, run));
  }

  @Override
  double largerTrimming() {
    return options.eps();
  }

  @Override
  boolean isThresholdExact(Sample first, Sample second) {
    return options.settled(true) == Statistic.EXACT;
  }

  @Override
  double robustDistance(Sample first, Sample second) {
    return options
        .distance(options.settled(true), Trimming.symmetric(options.eps()))
        .withProgress(Internals.listenerOf(options.run()))
        .solve(first, second)
        .distance();
  }
}
