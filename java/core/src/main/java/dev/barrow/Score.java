package dev.barrow;

/** What every method reports of two samples. Results are immutable and need no closing. */
public interface Score {
  /** Returns W, in the data's units. */
  double distance();

  /** Returns W to the power p. For a large p this may overflow although W does not. */
  double cost();

  /**
   * Returns W times the moved mass to the power −1/p. It recovers the distance between the clean
   * samples when each side's trimming equals its share of separated outliers. It is NaN if
   * everything is trimmed.
   */
  double rescaledDistance();

  /**
   * Returns the quantity that {@link #gradient} differentiates: the cost, unless a method says so.
   */
  default double objective() {
    return cost();
  }

  /** Computes the gradient of the objective with respect to the rows of both samples. */
  Gradient gradient();
}
