package dev.barrow;

/** A solver stopped short of its tolerance. */
public final class NotConvergedException extends BarrowException {
  private static final long serialVersionUID = 1L;

  private final double lowerBound;
  private final double upperBound;

  /** Takes the reason, and the bounds that were reached. */
  public NotConvergedException(String message, double lowerBound, double upperBound) {
    super(message);
    this.lowerBound = lowerBound;
    this.upperBound = upperBound;
  }

  /** Returns what the solver proved the exact cost to be at least. */
  public double lowerBound() {
    return lowerBound;
  }

  /** Returns what the solver proved the exact cost to be at most. It may be infinite. */
  public double upperBound() {
    return upperBound;
  }
}
