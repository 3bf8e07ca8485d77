package dev.barrow.drift;

import dev.barrow.Distance;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SlicedWasserstein;
import dev.barrow.Trimming;
import dev.barrow.internal.Checks;

/**
 * How a {@link Monitor} of a {@link Sample} computes {@link WindowScore#distance}.
 *
 * @param order the order p of the distance, finite and at least 1
 * @param trimming the share to trim from the reference, and then the share to trim from a window
 * @param projections the number of projections of the sliced distance, up to 2^20, or 0 for the
 *     exact distance
 * @param seed the seed of the projections and of the elbow's resampling
 */
public record ScoreSettings(double order, Trimming trimming, int projections, long seed) {
  /**
   * Checks the settings.
   *
   * @throws IllegalArgumentException if one is out of range, or the trimming leaves no mass
   */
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

  /**
   * {@return a copy with this trimming}
   *
   * @throws IllegalArgumentException if the trimming leaves no mass
   */
  public ScoreSettings withTrimming(Trimming trimming) {
    return new ScoreSettings(order, trimming, projections, seed);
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
