package dev.barrow.estimate;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.internal.Checks;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import java.util.Objects;

/**
 * A parametric family of distributions, to be fitted by {@link MinimumDistance} or {@link
 * MinimumSmoothDistance}.
 *
 * @param <P> the type of the parameters, which identify one distribution in the family
 */
public abstract class Model<P> {
  /** Draws random rows from a model that the caller defines. */
  @FunctionalInterface
  public interface Sampler {
    /**
     * {@return {@code rows} random rows from the distribution with these parameters} For a fixed
     * seed, the rows should change as smoothly as possible with the parameters.
     *
     * @throws IllegalArgumentException if the parameters are outside the model
     */
    double[][] draw(double[] parameters, int rows, long seed);
  }

  /** The derivatives of a {@link Sampler}'s rows with respect to its parameters. */
  @FunctionalInterface
  public interface Jacobian {
    /**
     * {@return the derivative of each value that {@link Sampler#draw} gives for the same arguments}
     *
     * @param parameter the index of the parameter to differentiate by, from 0
     */
    double[][] derivative(double[] parameters, int rows, long seed, int parameter);
  }

  Model() {}

  /** {@return the model of Gaussian distributions with any covariance} */
  public static Model<GaussianMixture> gaussian() {
    return gaussianMixture(1);
  }

  /** {@return the model of Gaussian distributions with a diagonal covariance} */
  public static Model<GaussianMixture> diagonalGaussian() {
    return new GaussianModel(1, true);
  }

  /**
   * {@return the model of Gaussian mixtures with this many components, each with any covariance}
   *
   * @throws IllegalArgumentException unless the number of components is from 1 to 256
   */
  public static Model<GaussianMixture> gaussianMixture(int components) {
    return new GaussianModel(Checks.count(components, 256, "components"), false);
  }

  /**
   * {@return the model that a sampler defines} It is fitted without derivatives, by the Nelder–Mead
   * method.
   *
   * @param start the parameters from which the search starts
   * @throws IllegalArgumentException if {@code start} is empty, or has a value that is not finite
   */
  public static Model<double[]> of(double[] start, Sampler sampler) {
    return new SampledModel(start, sampler, null);
  }

  /**
   * {@return the model that a sampler and its derivatives define} It is fitted by conjugate
   * gradients, which suits many parameters.
   *
   * @param start the parameters from which the search starts
   * @throws IllegalArgumentException if {@code start} is empty, or has a value that is not finite
   */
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
