package dev.barrow;

import dev.barrow.internal.bridge.SmoothCalls;
import dev.barrow.internal.smooth.SmoothOptions;
import dev.barrow.internal.smooth.SmoothProblem;

/** The result of {@link SmoothWasserstein}: a value, and bounds around it. */
public final class SmoothEstimate implements Score {
  /** Where the value and its bounds come from. */
  public enum Method {
    /** The points lie on a line. The bounds are 1e-9 of the value away. */
    LINE,
    /** They span two or three dimensions. The bounds are an estimate of the grid's error away. */
    GRID,
    /**
     * The bounds are proven, or hold but for about one run in 10,000. The value is their midpoint.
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

  /** Returns the distance, since the order is 1. */
  @Override
  public double cost() {
    return distance();
  }

  /** Returns the distance, since nothing is trimmed. */
  @Override
  public double rescaledDistance() {
    return distance();
  }

  /** Returns what the distance between these very inputs is at least. */
  public double lower() {
    return value.lower();
  }

  /** Returns what the distance between these very inputs is at most. */
  public double upper() {
    return value.upper();
  }

  /** Returns σ, as given or as chosen from the data. */
  public double sigma() {
    return options.sigma();
  }

  /** Returns the method that the data allowed. */
  public Method method() {
    return value.isOnLine() ? Method.LINE : value.isOnGrid() ? Method.GRID : Method.BOUNDS;
  }

  /**
   * {@inheritDoc} It holds σ fixed, and solves again. Under {@link Method#BOUNDS} it is the
   * gradient of the lower bound. Against a mixture, the second part is empty.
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
