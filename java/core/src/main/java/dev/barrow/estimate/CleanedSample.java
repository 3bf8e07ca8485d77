package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.OpenDevice;

/** The member of a {@link Family} that was found nearest to a sample. */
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
   * Returns the rows in their order, with new weights. They moved only if the distance is not 0.
   */
  public Sample sample() {
    return sample;
  }

  /** Returns the mean of the result. */
  public double[] mean() {
    return new Matrices(OpenDevice.standard()).mean(Internals.rowsOf(sample), sample.masses());
  }

  /** Returns what was left out of each row, between 0 and the row's {@link Sample#mass}. */
  public double[] trimmed() {
    return trimmed.clone();
  }

  /**
   * Returns the objective: what the one-sided distance from the given sample is at most. It is 0,
   * and so the exact minimum under any of the distances, if leaving rows out was enough.
   */
  public double distance() {
    return distance;
  }

  /** Returns the σ that the result attains. A moment is taken about the mean. */
  public double scale() {
    return scale;
  }
}
