package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.internal.Indices;

/**
 * The member of a model that was found nearest to a sample.
 *
 * @param <P> a member
 */
public final class Fit<P> {
  private final P parameters;
  private final double distance;
  private final boolean converged;
  private final int evaluations;
  private final double[] trimmed;

  Fit(P parameters, double distance, boolean converged, int evaluations, double[] trimmed) {
    this.parameters = parameters;
    this.distance = distance;
    this.converged = converged;
    this.evaluations = evaluations;
    this.trimmed = trimmed;
  }

  /** Returns the member. */
  public P parameters() {
    return parameters;
  }

  /**
   * Returns the least distance that the search reached, before any correction of the scale. It is
   * in the data's units if the caller chose the distance or σ, and else in the columns' spreads.
   */
  public double distance() {
    return distance;
  }

  /** Returns whether the search ended because it gained no more. */
  public boolean converged() {
    return converged;
  }

  /** Returns how often the search measured the distance. */
  public int evaluations() {
    return evaluations;
  }

  /** Returns what was left out of each row, between 0 and the row's {@link Sample#mass}. */
  public double[] trimmed() {
    return trimmed.clone();
  }

  /** Returns the rows of which any part was left out. */
  public int[] trimmedRows() {
    return Indices.where(trimmed.length, row -> trimmed[row] > 0);
  }
}
