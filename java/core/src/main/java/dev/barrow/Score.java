package dev.barrow;

/**
 * The result of a {@link Distance} between two samples. Results are immutable and need no closing.
 */
public interface Score {
  /** {@return the distance, in the data's units} */
  double distance();

  /**
   * {@return the distance to the power of its order p} For a large p it may overflow although the
   * distance does not.
   */
  double cost();

  /**
   * {@return the distance, corrected for the mass that was trimmed} It is the distance times the
   * {@linkplain Trimming#movedMass moved mass} to the power −1/p, and is NaN if everything is
   * trimmed. When each sample's trimming equals its share of well-separated outliers, it is the
   * distance between the clean samples.
   */
  double rescaledDistance();

  /**
   * {@return the quantity that {@link #gradient} differentiates} It is the cost, unless a method's
   * result says otherwise.
   */
  default double objective() {
    return cost();
  }

  /**
   * {@return the gradient of the {@linkplain #objective objective} with respect to the rows of both
   * samples}
   */
  Gradient gradient();
}
