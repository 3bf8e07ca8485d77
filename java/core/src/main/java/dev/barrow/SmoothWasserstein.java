package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Replicates;
import dev.barrow.internal.smooth.SmoothOptions;
import dev.barrow.internal.smooth.SmoothProblem;
import dev.barrow.internal.smooth.SmoothSetup;
import java.util.List;

/**
 * The Wasserstein distance of order 1 between two distributions after both are blurred by Gaussian
 * noise. Its sampling error falls as 1/√n in every dimension, so it supports tests and intervals.
 * It is not robust to outliers.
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

  /** Blurs with this standard deviation in each coordinate. */
  public static SmoothWasserstein withSigma(double sigma) {
    Checks.positive(sigma, "sigma");
    return new SmoothWasserstein(Settings.ofOrder(1), new SmoothOptions(sigma, 0, 0));
  }

  /** Blurs about as little as keeps the bootstrap valid for the data's size and spread. */
  public static SmoothWasserstein withDefaultSigma() {
    return new SmoothWasserstein(Settings.ofOrder(1), new SmoothOptions(0, 0, 0));
  }

  /** Sets the relative error to aim for off the line. It is 1e-3 in the plane and else 1e-2. */
  public SmoothWasserstein withTolerance(double share) {
    Checks.share(share, "the tolerance");
    return new SmoothWasserstein(
        settings, new SmoothOptions(options.sigma(), share, options.seed()));
  }

  /** Sets the seed of the Monte Carlo bounds and of resampling. */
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

  /** The same as {@link #solve}. */
  public SmoothEstimate estimate(Sample first, Sample second) {
    return solve(first, second);
  }

  /** Compares a sample with a Gaussian or a mixture, which is blurred too. */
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

  /** {@inheritDoc} Here it settles σ. */
  @Override
  public Prepared<SmoothEstimate> prepare(Sample reference) {
    new SmoothProblem(reference.rows(), null, null).checked();
    Sample owned = reference.owned();
    return new Prepared<>(
        new SmoothWasserstein(settings, options.settledBy(List.of(owned.rows()))), owned);
  }

  /** Returns tests and intervals that resample so many times. */
  public SmoothInference inference(int replicates) {
    return new SmoothInference(settings, options, Replicates.checkedCount(replicates));
  }
}
