package dev.barrow.drift;

import dev.barrow.Elbow;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A window's score against a {@link Monitor}'s reference. */
public final class WindowScore {
  private final double distance;
  private final Elbow elbow;

  WindowScore(double distance, Elbow elbow) {
    this.distance = distance;
    this.elbow = elbow;
  }

  /**
   * Returns the rescaled distance under the monitor's fixed settings, in the reference's robust
   * standard deviations.
   */
  public double distance() {
    return distance;
  }

  /**
   * Returns this window's own estimate of junk. If it passes the trimming, junk is in the distance.
   */
  public Elbow elbow() {
    return elbow;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WindowScore score
        && Double.compare(distance, score.distance) == 0
        && elbow.equals(score.elbow);
  }

  @Override
  public int hashCode() {
    return Objects.hash(distance, elbow);
  }

  @Override
  public String toString() {
    return "WindowScore[distance=" + distance + ", elbow=" + elbow + "]";
  }
}
