package dev.barrow.estimate;

import dev.barrow.ColumnScale;
import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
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
  abstract P start(Sample data, ColumnScale scale, double eps, Run run);

  abstract Coordinates<P> around(P member, int draws, Run run);

  /** Returns the numbers that users know a member by. */
  abstract double[] numbersOf(P member);

  /** Whether the draws are independent, and so have a sampling error of their own. */
  abstract boolean drawsAtRandom();

  boolean isCorrectable() {
    return false;
  }

  /** Fits the rows that both the start and the minimiser keep, and those that belong with them. */
  Fit<P> corrected(Sample data, ColumnScale scale, double eps, P start, Fit<P> raw, Run run) {
    return raw;
  }
}
