package dev.barrow.drift;

import dev.barrow.Distance;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SlicedWasserstein;
import dev.barrow.Trimming;
import dev.barrow.internal.Checks;

/**
 * How a {@link Monitor} of a {@link Sample} measures the distance of every window.
 *
 * @param order the order p
 * @param trimming its first share is the reference's, and its second a window's
 * @param projections the lines of the sliced distance, or 0 for the exact one
 * @param seed of the lines and of the elbow's resampling
 */
public record ScoreSettings(double order, Trimming trimming, int projections, long seed) {
  /** Checks the settings. */
  public ScoreSettings {
    RobustWasserstein.ofOrder(order).trimming(trimming);
    if (projections != 0) {
      SlicedWasserstein.ofOrder(order).withProjections(projections);
    }
    Checks.positive(trimming.movedMass(), "the mass that the trimming leaves");
  }

  /** {@return the exact distance of order 1, with 5% of each window trimmed} */
  public static ScoreSettings standard() {
    return new ScoreSettings(1, Trimming.asymmetric(0, 0.05), 0, 0);
  }

  /** Returns these settings with another trimming. */
  public ScoreSettings withTrimming(Trimming other) {
    return new ScoreSettings(order, other, projections, seed);
  }

  Distance<?> distance() {
    return projections == 0
        ? RobustWasserstein.ofOrder(order).trimming(trimming)
        : SlicedWasserstein.ofOrder(order)
            .withProjections(projections)
            .withSeed(seed)
            .trimming(trimming);
  }
}
