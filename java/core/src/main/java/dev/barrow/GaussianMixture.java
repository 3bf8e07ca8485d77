package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Flat;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.Mixture;
import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.bridge.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * A Gaussian distribution, or a mixture of Gaussian components. It can be compared with a sample,
 * and is the result of fitting a Gaussian model. Covariances may be singular. Instances are
 * immutable, and count their components from 0.
 */
public final class GaussianMixture {
  static {
    PublicExceptions.install();
  }

  private static final double ROUNDING = 1e-9;

  /** It holds only the Gaussians with mass. */
  private final Mixture mixture;

  private GaussianMixture(Mixture mixture) {
    this.mixture = mixture;
  }

  Mixture forNativeCode() {
    return mixture;
  }

  /**
   * {@return a single Gaussian}
   *
   * @throws IllegalArgumentException if a value is not finite, or the covariance is not a
   *     symmetric, positive semidefinite matrix of the mean's dimension
   */
  public static GaussianMixture of(double[] mean, double[][] covariance) {
    return of(new double[] {1}, new double[][] {mean}, new double[][][] {covariance});
  }

  /**
   * {@return the standard normal distribution}
   *
   * @throws IllegalArgumentException unless the dimension is from 1 to 8,192
   */
  public static GaussianMixture standard(int dimension) {
    Checks.count(dimension, 1 << 13, "the dimension");
    return of(new double[dimension], Flat.split(Flat.identity(dimension), dimension));
  }

  /**
   * {@return a mixture with a weight, a mean and a covariance for each component}
   *
   * @param weights relative weights, which need not add up to 1. Components of weight 0 are
   *     dropped.
   * @throws IllegalArgumentException if the lengths do not match, a value is not finite, a weight
   *     is negative, all weights are 0, or a covariance is not symmetric and positive semidefinite
   */
  public static GaussianMixture of(double[] weights, double[][] means, double[][][] covariances) {
    Numbers centres = Numbers.copyOf(means);
    centres.requireFinite("mean");
    Weights masses = Weights.uniform(means.length).replacedBy(weights);
    if (covariances.length != means.length) {
      throw new IllegalArgumentException(
          "there are " + covariances.length + " covariances for " + means.length + " means");
    }
    List<double[]> parts = new ArrayList<>();
    for (int k = 0; k < means.length; k++) {
      double[] covariance = checked(covariances[k], centres.columns(), k);
      if (masses.mass(k) > 0) {
        parts.addAll(List.of(new double[] {masses.mass(k)}, centres.row(k), covariance));
      }
    }
    return new GaussianMixture(new Mixture(centres.columns(), parts.size() / 3, Flat.join(parts)));
  }

  private static double[] checked(double[][] covariance, int dimension, int index) {
    String name = "the covariance at index " + index;
    Numbers entries = Numbers.copyOf(covariance);
    entries.requireFinite("entry of " + name + ",");
    if (entries.rows() != dimension || entries.columns() != dimension) {
      throw new IllegalArgumentException(name + " is not " + dimension + " x " + dimension);
    }
    for (int i = 0; i < dimension; i++) {
      for (int j = 0; j < i; j++) {
        double scale =
            Math.sqrt(Math.abs(covariance[i][i])) * Math.sqrt(Math.abs(covariance[j][j]));
        if (Math.abs(covariance[i][j] - covariance[j][i]) > ROUNDING * scale) {
          throw new IllegalArgumentException(name + " is not symmetric at [" + i + "][" + j + "]");
        }
      }
    }
    double[] flat = MathArrays.concatenate(covariance);
    double largest =
        Math.max(Double.MIN_NORMAL, Math.max(StatUtils.max(flat), -StatUtils.min(flat)));
    double[] lifted = MathArrays.scale(1 / largest, flat);
    double ridge = ROUNDING * Math.max(1, MathArrays.safeNorm(lifted));
    IntStream.range(0, dimension).forEach(i -> lifted[i * (dimension + 1)] += ridge);
    try {
      Matrices.factor(dimension, lifted, new double[0]);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(name + " has a negative eigenvalue", e);
    }
    return flat;
  }

  /** {@return the weights of the components, which are positive and add up to 1} */
  public double[] weights() {
    return IntStream.range(0, mixture.components()).mapToDouble(mixture::weight).toArray();
  }

  /** {@return the mean of one component} */
  public double[] mean(int component) {
    return mixture.mean(component);
  }

  /** {@return the covariance matrix of one component} */
  public double[][] covariance(int component) {
    return Flat.split(mixture.covariance(component), dimension());
  }

  /** {@return the number of variables} */
  public int dimension() {
    return mixture.dimension();
  }
}
