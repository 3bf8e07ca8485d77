package dev.barrow.estimate;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import java.util.Objects;

/**
 * A parametric family of distributions.
 *
 * @param <P> a member
 */
public abstract class Model<P> {
  /** Draws from a model. */
  @FunctionalInterface
  public interface Sampler {
    /**
     * Returns so many rows. Under one seed they should move as smoothly as they can with the
     * parameters. For parameters outside the model, throw {@link IllegalArgumentException}.
     */
    double[][] draw(double[] parameters, int rows, long seed);
  }

  /** The derivatives of a sampler's rows. */
  @FunctionalInterface
  public interface Jacobian {
    /** Returns the derivative of each coordinate of each row with respect to one parameter. */
    double[][] derivative(double[] parameters, int rows, long seed, int parameter);
  }

  Model() {}

  /** Returns the Gaussians with any covariance. */
  public static Model<GaussianMixture> gaussian() {
    return gaussianMixture(1);
  }

  /** Returns the Gaussians with a diagonal covariance. */
  public static Model<GaussianMixture> diagonalGaussian() {
    return new GaussianModel(1, true);
  }

  /** Returns the mixtures of so many Gaussians, each with any covariance. */
  public static Model<GaussianMixture> gaussianMixture(int components) {
    return new GaussianModel(Checks.count(components, 256, "components"), false);
  }

  /** Returns a sampler's model. It is searched from {@code start}, without derivatives. */
  public static Model<double[]> of(double[] start, Sampler sampler) {
    return new SampledModel(start, sampler, null);
  }

  /** Returns a sampler's model that is searched with derivatives, which suits many parameters. */
  public static Model<double[]> of(double[] start, Sampler sampler, Jacobian jacobian) {
    return new SampledModel(start, sampler, Objects.requireNonNull(jacobian, "jacobian"));
  }

  /** Returns a member that junk of the share {@code eps} cannot have swayed. */
  abstract P start(Sample data, Ties ties, double eps, Run run);

  /** The members are in the data's units, and their draws in the given ones. */
  abstract Coordinates<P> around(P member, Units units, int draws, Run run);

  /**
   * Returns the spread that a fit must resolve. It is diagonal unless the members can be turned.
   */
  Moments spreadOf(Sample data, P start, Run run) {
    return Moments.of(data, data.masses(), true, new Matrices(run.device()));
  }

  /** Returns the least default σ, in units of that spread, at which members can match the data. */
  double leastSigma(Sample data, Ties ties, Moments spread, Run run) {
    return 0;
  }

  /** Returns the numbers that users know a member by. */
  abstract double[] numbersOf(P member);

  /** Whether the draws are independent, and so have a sampling error of their own. */
  abstract boolean drawsAtRandom();

  boolean isCorrectable() {
    return false;
  }

  /** Fits the rows that both the start and the minimiser keep, and those that belong with them. */
  Fit<P> corrected(Sample data, Ties ties, double eps, P start, Fit<P> raw, Run run) {
    return raw;
  }
}
