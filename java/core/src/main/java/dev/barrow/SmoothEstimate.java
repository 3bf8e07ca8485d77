package dev.barrow;

import dev.barrow.internal.bridge.SmoothCalls;
import dev.barrow.internal.smooth.SmoothOptions;
import dev.barrow.internal.smooth.SmoothProblem;

/**
 * The result of {@link SmoothWasserstein}: the distance, and bounds on its numerical error. For the
 * sampling error, see {@link SmoothInference#interval}.
 */
public final class SmoothEstimate implements Score {
  /** How the distance and its bounds were computed, which depends on the dimension of the data. */
  public enum Method {
    /** Numerical integration, for rows that span one dimension. The relative error is 1e-9. */
    LINE,
    /** Transport on a grid, for two or three dimensions. The bounds estimate the grid's error. */
    GRID,
    /**
     * The midpoint of a lower and an upper bound, for more dimensions or where a grid would be too
     * large. The bounds are proven, or are Monte Carlo estimates that fail in about one run of
     * 10,000.
     */
    BOUNDS
  }

  private final Settings settings;
  private final SmoothOptions options;
  private final SmoothProblem problem;
  private final SmoothCalls.Value value;

  SmoothEstimate(
      Settings settings, SmoothOptions options, SmoothProblem problem, SmoothCalls.Value value) {
    this.settings = settings;
    this.options = options;
    this.problem = problem;
    this.value = value;
  }

  @Override
  public double distance() {
    return value.distance();
  }

  /** {@return the distance, since the order is 1} */
  @Override
  public double cost() {
    return distance();
  }

  /** {@return the distance, since nothing is trimmed} */
  @Override
  public double rescaledDistance() {
    return distance();
  }

  /** {@return a lower bound on the smooth distance between the given inputs} */
  public double lower() {
    return value.lower();
  }

  /** {@return an upper bound on the smooth distance between the given inputs} */
  public double upper() {
    return value.upper();
  }

  /** {@return the standard deviation σ of the smoothing, as given or as chosen from the data} */
  public double sigma() {
    return options.sigma();
  }

  /** {@return how the distance and its bounds were computed} */
  public Method method() {
    return value.isOnLine() ? Method.LINE : value.isOnGrid() ? Method.GRID : Method.BOUNDS;
  }

  /**
   * {@inheritDoc} It holds σ fixed, and solves the problem again. Under {@link Method#BOUNDS} it is
   * the gradient of the lower bound. For a distance from a mixture, {@link Gradient#second} is
   * empty.
   */
  @Override
  public Gradient gradient() {
    return new Gradient(problem.checked().calls(options).gradient(settings.afterwards().caller()));
  }

  @Override
  public String toString() {
    return "SmoothEstimate[distance="
        + distance()
        + " in ["
        + lower()
        + ", "
        + upper()
        + "], "
        + method()
        + "]";
  }
}
