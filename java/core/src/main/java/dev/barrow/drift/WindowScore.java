package dev.barrow.drift;

import dev.barrow.Elbow;

/**
 * A window's distance from a {@link Monitor}'s reference.
 *
 * @param distance the rescaled distance under the monitor's fixed settings, in the reference's
 *     spreads
 * @param elbow this window's own estimate of junk. If it passes the trimming, junk is in the
 *     distance.
 */
public record WindowScore(double distance, Elbow elbow) {}
