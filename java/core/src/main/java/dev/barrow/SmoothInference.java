package dev.barrow;

import dev.barrow.internal.Replicates;
import dev.barrow.internal.smooth.SmoothOptions;
import dev.barrow.internal.smooth.SmoothProblem;
import dev.barrow.internal.smooth.SmoothReplicates;
import dev.barrow.internal.smooth.SmoothSetup;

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
        bootstrap.replicatesAmong(bootstrap.norms(0, bootstrap.size())),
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
    SmoothProblem problem = new SmoothProblem(sample.rows(), null, mixture.forNativeCode());
    return testOf(bootstrapOf(problem, settings)).run();
  }

  /** Tests whether two samples come from one distribution. Its level is exact at any σ. */
  public TestResult permutationTest(Sample first, Sample second) {
    return dividePermutationTest(first, second).run();
  }

  /** Returns {@link #permutationTest} with a part for each replicate. */
  public DividedWork<TestResult> dividePermutationTest(Sample first, Sample second) {
    return testOf(
        SmoothReplicates.permutations(
            setupOf(settings), new SamplePair(first, second).rows(), replicates));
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
        bootstrap.size(),
        bootstrap::norms,
        norms -> {
          SmoothEstimate estimate =
              new SmoothEstimate(
                  settings,
                  bootstrap.options(),
                  problem,
                  problem.calls(bootstrap.options()).measure(settings.step(0.8, 1).caller()));
          double radius = bootstrap.replicatesAmong(norms)[rank];
          return new ConfidenceInterval(
              Math.max(0, estimate.lower() - radius), estimate.upper() + radius, estimate);
        });
  }

  private SmoothReplicates bootstrapOf(SmoothProblem problem, Settings own) {
    return SmoothReplicates.bootstrap(setupOf(own), problem, replicates);
  }

  private SmoothSetup setupOf(Settings own) {
    return new SmoothSetup(own.run(options.seed()), options);
  }

  private static DividedWork<TestResult> testOf(SmoothReplicates resampling) {
    double sigma = resampling.options().sigma();
    return new DividedWork<>(
        resampling.size(),
        resampling::norms,
        norms ->
            new TestResult(
                norms[0],
                Replicates.pValue(norms[0] - 1e-14 * sigma, resampling.replicatesAmong(norms)),
                sigma));
  }
}
