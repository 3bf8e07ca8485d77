package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Replicates;
import dev.barrow.internal.smooth.SmoothOptions;
import dev.barrow.internal.smooth.SmoothProblem;
import dev.barrow.internal.smooth.SmoothSetup;
import java.util.List;

/**
 * The Gaussian-smoothed Wasserstein distance: the distance of order 1 between two distributions
 * after each is convolved with Gaussian noise. Its sampling error falls as 1/√n in every dimension,
 * so it supports {@linkplain #inference tests and confidence intervals}. It is not robust to
 * outliers, and runs only on the CPU.
 *
 * <pre>{@code
 * SmoothEstimate e = SmoothWasserstein.withSigma(0.5).estimate(x, y);
 * }</pre>
 */
public final class SmoothWasserstein implements Distance<SmoothEstimate> {
  private final Settings settings;
  private final SmoothOptions options;

  private SmoothWasserstein(Settings settings, SmoothOptions options) {

    this.settings = settings.requireCpu("the smooth distance");
    this.options = options;
  }

  SmoothSetup setup() {
    return new SmoothSetup(settings.run(options.seed()), options);
  }

  /**
   * {@return the distance whose noise has the standard deviation σ in each coordinate}
   *
   * @param sigma σ, in the data's units
   * @throws IllegalArgumentException unless σ is positive and finite
   */
  public static SmoothWasserstein withSigma(double sigma) {
    Checks.positive(sigma, "sigma");
    return new SmoothWasserstein(Settings.ofOrder(1), new SmoothOptions(sigma, 0, 0));
  }

  /**
   * {@return the distance whose σ is chosen from the data} That σ is small, but large enough for
   * the bootstrap to be valid. Distances are comparable only at the same σ, so use {@link
   * #withSigma} or {@link #prepare} to compare several.
   */
  public static SmoothWasserstein withDefaultSigma() {
    return new SmoothWasserstein(Settings.ofOrder(1), new SmoothOptions(0, 0, 0));
  }

  /**
   * {@return a copy that aims for this relative numerical error} The default is 1e-3 in two
   * dimensions and 1e-2 in more. In one dimension the error is always 1e-9.
   *
   * @throws IllegalArgumentException unless the share is above 0 and below 1
   */
  public SmoothWasserstein withTolerance(double share) {
    Checks.share(share, "the tolerance");
    return new SmoothWasserstein(
        settings, new SmoothOptions(options.sigma(), share, options.seed()));
  }

  /**
   * {@return a copy with this seed for the Monte Carlo bounds and for resampling} The default is 0.
   */
  public SmoothWasserstein withSeed(long seed) {
    return new SmoothWasserstein(
        settings, new SmoothOptions(options.sigma(), options.tolerance(), seed));
  }

  @Override
  public SmoothWasserstein on(Device device) {
    return new SmoothWasserstein(settings.withDevice(device), options);
  }

  @Override
  public SmoothWasserstein withProgress(ProgressListener listener) {
    return new SmoothWasserstein(settings.withProgress(listener), options);
  }

  /** {@return the same result as {@link #solve}} */
  public SmoothEstimate estimate(Sample first, Sample second) {
    return solve(first, second);
  }

  /**
   * {@return the distance between a sample and a Gaussian mixture} Both are smoothed.
   *
   * @throws IllegalArgumentException if they differ in dimension
   */
  public SmoothEstimate estimate(Sample sample, GaussianMixture mixture) {
    return estimate(
        new SmoothProblem(sample.rows(), null, mixture.forNativeCode()).checked(), settings);
  }

  @Override
  public List<Outcome<SmoothEstimate>> solveAll(List<SamplePair> pairs) {
    return Batch.solveInTurn(
        pairs, settings, (pair, own) -> estimate(SmoothProblem.of(pair.rows()), own));
  }

  private SmoothEstimate estimate(SmoothProblem problem, Settings own) {
    SmoothOptions settled = options.settledBy(problem.samples());
    return new SmoothEstimate(
        settings, settled, problem, problem.calls(settled).measure(own.caller()));
  }

  /** {@inheritDoc} Here it chooses σ from the reference, unless one was given. */
  @Override
  public Prepared<SmoothEstimate> prepare(Sample reference) {
    new SmoothProblem(reference.rows(), null, null).checked();
    Sample owned = reference.owned();
    return new Prepared<>(settledBy(List.of(owned)), owned);
  }

  SmoothWasserstein settledBy(List<Sample> samples) {
    return new SmoothWasserstein(
        settings, options.settledBy(samples.stream().map(Sample::rows).toList()));
  }

  /**
   * {@return tests and confidence sets that use this distance}
   *
   * @param replicates the number of bootstrap resamples or permutations, such as 999
   * @throws IllegalArgumentException unless that number is from 1 to 2^24
   */
  public SmoothInference inference(int replicates) {
    return new SmoothInference(settings, options, Replicates.checkedCount(replicates));
  }
}
