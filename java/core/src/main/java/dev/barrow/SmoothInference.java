package dev.barrow;

import dev.barrow.internal.Replicates;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.smooth.Overlap;
import dev.barrow.internal.smooth.SmoothOptions;
import dev.barrow.internal.smooth.SmoothProblem;
import dev.barrow.internal.smooth.SmoothReplicates;
import java.util.Arrays;

/**
 * Tests and intervals on the smooth distance. Rows are independent draws, and a weight is a
 * property of its row, not a count of rows. Off the line, the bootstrap methods throw {@link
 * IllegalArgumentException} if σ is too small for them to be valid.
 */
public final class SmoothInference {
  private final Settings settings;
  private final SmoothOptions options;
  private final int replicates;

  SmoothInference(Settings settings, SmoothOptions options, int replicates) {
    this.settings = settings;
    this.options = options;
    this.replicates = replicates;
  }

  /** Estimates the law of √n times the distance between a sample and its own distribution. */
  public LimitLaw limitLaw(Sample sample) {
    SmoothReplicates bootstrap =
        bootstrapOf(new SmoothProblem(sample.rows(), null, null), settings);
    return new LimitLaw(
        resampled(bootstrap.bootstrap(0, replicates + 1)),
        Math.sqrt(sample.size()),
        bootstrap.options().sigma());
  }

  /** Returns the ball around a sample that holds its distribution with this confidence. */
  public ConfidenceBall confidenceBall(Sample sample, double level) {
    Replicates.rankOf(level, replicates);
    Sample owned = sample.owned();
    LimitLaw law = limitLaw(owned);
    SmoothInference later =
        new SmoothInference(settings, options.withSigma(law.sigma()), replicates);
    return new ConfidenceBall(
        law.quantile(level) / Math.sqrt(owned.size()),
        law.sigma(),
        mixture -> later.afterwards().goodnessOfFit(owned, mixture).pValue() > 1 - level + 1e-12);
  }

  private SmoothInference afterwards() {
    return new SmoothInference(settings.afterwards(), options, replicates);
  }

  /** Tests whether a sample comes from a mixture that was chosen without looking at it. */
  public TestResult goodnessOfFit(Sample sample, GaussianMixture mixture) {
    SmoothReplicates bootstrap =
        bootstrapOf(new SmoothProblem(sample.rows(), null, mixture.forNativeCode()), settings);
    return testOf(bootstrap.bootstrap(0, replicates + 1), bootstrap.options().sigma());
  }

  /** Tests whether two samples come from one distribution. Its level is exact at any σ. */
  public TestResult permutationTest(Sample first, Sample second) {
    return dividePermutationTest(first, second).run();
  }

  /** Returns {@link #permutationTest} with a part for each replicate. */
  public DividedWork<TestResult> dividePermutationTest(Sample first, Sample second) {
    RowPair pair = new SamplePair(first, second).rows();
    SmoothProblem problem = SmoothProblem.of(pair).checked();
    // Nothing that shapes the statistic may depend on which sample a row is in.
    Overlap overlap = Overlap.across(pair);
    double sigma = options.sigma() > 0 ? options.sigma() : overlap.usualSigma();
    SmoothOptions settled = options.withSigma(sigma > 0 ? sigma : 1);
    SmoothReplicates shuffles =
        new SmoothReplicates(
            settings.run(options.seed()), settled, problem, overlap.cells(settled.sigma()));
    return new DividedWork<>(
        replicates + 1,
        (from, to) -> shuffles.permutations(pair, from, to),
        norms -> testOf(norms, settled.sigma()));
  }

  /**
   * Returns an interval for the distance between the distributions behind two samples. It is the
   * estimate's bounds, widened by a bootstrap quantile of the sampling error, so it holds even when
   * the distributions are equal.
   */
  public ConfidenceInterval interval(Sample first, Sample second, double level) {
    return divideInterval(first, second, level).run();
  }

  /** Returns {@link #interval} with a part for each replicate. */
  public DividedWork<ConfidenceInterval> divideInterval(Sample first, Sample second, double level) {
    int rank = Replicates.rankOf(level, replicates);
    SmoothProblem problem = new SmoothProblem(first.rows(), second.rows(), null);
    SmoothReplicates bootstrap = bootstrapOf(problem, settings.step(0, 0.8));
    return new DividedWork<>(
        replicates + 1,
        bootstrap::bootstrap,
        norms -> {
          SmoothEstimate estimate =
              new SmoothEstimate(
                  settings,
                  bootstrap.options(),
                  problem,
                  problem.calls(bootstrap.options()).measure(settings.step(0.8, 1).caller()));
          double radius = resampled(norms)[rank];
          return new ConfidenceInterval(
              Math.max(0, estimate.lower() - radius), estimate.upper() + radius, estimate);
        });
  }

  private SmoothReplicates bootstrapOf(SmoothProblem problem, Settings own) {
    SmoothOptions settled = options.settledBy(problem.checked().samples());
    double cells = 1;
    for (HeldRows sample : problem.samples()) {
      cells = Math.max(cells, Overlap.cellsForBootstrap(sample, settled.sigma()));
    }
    return new SmoothReplicates(own.run(options.seed()), settled, problem, cells);
  }

  private static double[] resampled(double[] norms) {
    return Arrays.stream(norms, 1, norms.length).sorted().toArray();
  }

  private static TestResult testOf(double[] norms, double sigma) {
    return new TestResult(
        norms[0], Replicates.pValue(norms[0] - 1e-14 * sigma, resampled(norms)), sigma);
  }
}
