package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.internal.Indices;

/**
 * The result of fitting a {@link Model} to a sample.
 *
 * @param <P> the type of the model's parameters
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

  /** {@return the estimated parameters} */
  public P parameters() {
    return parameters;
  }

  /**
   * {@return the smallest distance between the sample and the model that the search reached} It is
   * measured before any {@linkplain MinimumDistance#raw reweighting step}. It is in the data's
   * units if the caller chose the distance or σ, and otherwise in standardised units.
   */
  public double distance() {
    return distance;
  }

  /**
   * {@return whether the fit stopped because it no longer improved, and not at a limit on its work}
   */
  public boolean converged() {
    return converged;
  }

  /** {@return how many times the search evaluated the distance} */
  public int evaluations() {
    return evaluations;
  }

  /** {@return the mass that was trimmed from each row, from 0 to the row's {@link Sample#mass}} */
  public double[] trimmed() {
    return trimmed.clone();
  }

  /** {@return the indices of the rows that were trimmed wholly or in part, in ascending order} */
  public int[] trimmedRows() {
    return Indices.where(trimmed.length, row -> trimmed[row] > 0);
  }
}
