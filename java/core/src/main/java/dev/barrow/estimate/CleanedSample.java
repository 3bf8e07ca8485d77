package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.OpenDevice;

/**
 * The result of {@link Family#clean}: a distribution in the family that is near the given sample.
 */
public final class CleanedSample {
  private final Sample sample;
  private final double[] trimmed;
  private final double distance;
  private final double scale;

  CleanedSample(Sample sample, double[] trimmed, double distance, double scale) {
    this.sample = sample;
    this.trimmed = trimmed;
    this.distance = distance;
    this.scale = scale;
  }

  /**
   * {@return the rows in their original order, with new weights} The rows themselves have moved
   * only if the {@link #distance} is not 0.
   */
  public Sample sample() {
    return sample;
  }

  /** {@return the weighted mean of the cleaned sample} */
  public double[] mean() {
    return new Matrices(OpenDevice.standard()).mean(Internals.rowsOf(sample), sample.masses());
  }

  /** {@return the mass that was trimmed from each row, from 0 to the row's {@link Sample#mass}} */
  public double[] trimmed() {
    return trimmed.clone();
  }

  /**
   * {@return an upper bound on the one-sided robust distance from the given sample, in the data's
   * units} It is 0 if trimming alone was enough, and the result is then optimal under the sliced
   * distances too.
   */
  public double distance() {
    return distance;
  }

  /**
   * {@return the family's scale σ that the cleaned sample attains} Moments are taken about the
   * mean.
   */
  public double scale() {
    return scale;
  }
}
