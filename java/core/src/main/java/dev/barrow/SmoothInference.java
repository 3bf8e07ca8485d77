package dev.barrow;

import dev.barrow.internal.Replicates;
import dev.barrow.internal.smooth.SmoothOptions;
import dev.barrow.internal.smooth.SmoothProblem;
import dev.barrow.internal.smooth.SmoothReplicates;
import dev.barrow.internal.smooth.SmoothSetup;

/**
 * Hypothesis tests and confidence sets for the smooth distance, from {@link
 * SmoothWasserstein#inference}. They assume that rows are independent draws, and treat a weight as
 * a property of its row and not as a count of rows.
 *
 * <p>All but the permutation test use the bootstrap. They throw {@link IllegalArgumentException} if
 * a sample's effective size is below 1.5, or if it has two or more columns and σ is too small for
 * the bootstrap to be valid. The message then gives the smallest valid σ.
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

  /**
   * {@return the bootstrap distribution of √n times the distance between a sample of n rows and the
   * distribution that it was drawn from}
   */
  public LimitLaw limitLaw(Sample sample) {
    SmoothReplicates bootstrap =
        bootstrapOf(new SmoothProblem(sample.rows(), null, null), settings);
    return new LimitLaw(
        bootstrap.replicatesAmong(bootstrap.norms(0, bootstrap.size())),
        Math.sqrt(sample.size()),
        bootstrap.options().sigma());
  }

  /**
   * {@return a confidence set for the distribution that a sample was drawn from}
   *
   * @param level the confidence level, above 0 and below 1, such as 0.95
   * @throws IllegalArgumentException if the level is out of range, or there are fewer than level /
   *     (1 − level) replicates
   */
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

  /**
   * Tests the null hypothesis that a sample was drawn from a mixture. The mixture must not have
   * been fitted to that sample.
   *
   * @return the statistic and its p-value
   * @throws IllegalArgumentException if the sample and the mixture differ in dimension
   */
  public TestResult goodnessOfFit(Sample sample, GaussianMixture mixture) {
    SmoothProblem problem = new SmoothProblem(sample.rows(), null, mixture.forNativeCode());
    return testOf(bootstrapOf(problem, settings)).run();
  }

  /**
   * Tests the null hypothesis that two samples come from the same distribution. The significance
   * level is exact at any σ.
   *
   * @return the statistic and its p-value
   * @throws IllegalArgumentException if the samples differ in their number of columns
   */
  public TestResult permutationTest(Sample first, Sample second) {
    return dividePermutationTest(first, second).run();
  }

  /** {@return the work of {@link #permutationTest}, with a part for each replicate} */
  public DividedWork<TestResult> dividePermutationTest(Sample first, Sample second) {
    return testOf(
        SmoothReplicates.permutations(
            setupOf(settings), new SamplePair(first, second).rows(), replicates));
  }

  /**
   * {@return a confidence interval for the smooth distance between the distributions that two
   * samples were drawn from} It widens the estimate's bounds by a bootstrap quantile of the
   * sampling error. That is conservative, and valid even if the distributions are equal.
   *
   * @param level the confidence level, above 0 and below 1, such as 0.95
   * @throws IllegalArgumentException if the level is out of range, there are fewer than level / (1
   *     − level) replicates, or the samples differ in their number of columns
   */
  public ConfidenceInterval interval(Sample first, Sample second, double level) {
    return divideInterval(first, second, level).run();
  }

  /** {@return the work of {@link #interval}, with a part for each replicate} */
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
