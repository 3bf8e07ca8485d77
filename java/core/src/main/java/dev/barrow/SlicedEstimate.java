package dev.barrow;

import dev.barrow.internal.sliced.SliceAverage;
import java.util.function.Supplier;

/** The result of {@link SlicedWasserstein}: a Monte Carlo estimate of the sliced distance. */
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
   * {@return the Monte Carlo standard error of the distance, in the data's units} It comes from the
   * random choice of projections, and not from the sampling of rows. It is infinite for a single
   * random projection.
   */
  public double standardError() {
    return average.standardError();
  }

  /** {@return the number of projections that were averaged} */
  public int projections() {
    return average.count();
  }
}
