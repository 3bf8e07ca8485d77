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

/** A Gaussian, or a mixture of them, to compare a sample with. Covariances may be singular. */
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

  /** Returns one Gaussian. */
  public static GaussianMixture of(double[] mean, double[][] covariance) {
    return of(new double[] {1}, new double[][] {mean}, new double[][][] {covariance});
  }

  /** Returns the standard normal distribution. */
  public static GaussianMixture standard(int dimension) {
    Checks.count(dimension, 1 << 13, "the dimension");
    return of(new double[dimension], Flat.split(Flat.identity(dimension), dimension));
  }

  /** Returns a mixture with masses in proportion to {@code weights}. */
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

  /** Returns the mass of each Gaussian. Those that were given no weight are not among them. */
  public double[] weights() {
    return IntStream.range(0, mixture.components()).mapToDouble(mixture::weight).toArray();
  }

  /** Returns one Gaussian's mean. */
  public double[] mean(int component) {
    return mixture.mean(component);
  }

  /** Returns one Gaussian's covariance. */
  public double[][] covariance(int component) {
    return Flat.split(mixture.covariance(component), dimension());
  }

  /** Returns the number of columns. */
  public int dimension() {
    return mixture.dimension();
  }
}
