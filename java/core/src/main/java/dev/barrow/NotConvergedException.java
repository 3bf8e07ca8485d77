package dev.barrow;

/** Thrown when a solver stops before it reaches its tolerance. */
public final class NotConvergedException extends BarrowException {
  private static final long serialVersionUID = 1L;

  /** The value of {@link #lowerBound()}. */
  private final double lowerBound;

  /** The value of {@link #upperBound()}. */
  private final double upperBound;

  /** Creates an exception with the bounds on the exact cost that the solver had reached. */
  public NotConvergedException(String message, double lowerBound, double upperBound) {
    super(message);
    this.lowerBound = lowerBound;
    this.upperBound = upperBound;
  }

  /** {@return a proven lower bound on the exact cost, which is the distance to the power p} */
  public double lowerBound() {
    return lowerBound;
  }

  /** {@return a proven upper bound on the exact cost, which may be infinite} */
  public double upperBound() {
    return upperBound;
  }
}
