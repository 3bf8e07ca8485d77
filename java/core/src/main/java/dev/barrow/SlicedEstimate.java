package dev.barrow;

import dev.barrow.internal.sliced.SliceAverage;
import java.util.function.Supplier;

/** The result of {@link SlicedWasserstein}. */
public final class SlicedEstimate extends SlicedScore {
  private final SliceAverage average;

  SlicedEstimate(
      Settings settings,
      SamplePair pair,
      int width,
      Supplier<double[]> frames,
      SliceAverage average) {
    super(settings, pair, width, frames, average.distance());
    this.average = average;
  }

  /**
   * Returns the standard error of the distance that comes from drawing the frames, not the rows. It
   * is infinite for a single random frame.
   */
  public double standardError() {
    return average.standardError();
  }

  /** Returns the number of frames. */
  public int projections() {
    return average.count();
  }
}
