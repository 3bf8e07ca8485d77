package dev.barrow;

/**
 * An estimate of the contamination. All three shares are 0 if there is no sign of any.
 *
 * @param eps the trimming at which outliers run out: the larger of the two samples' shares
 * @param firstShare the first sample's mass that has no counterpart in the second
 * @param secondShare the same for the second sample
 */
public record Elbow(double eps, double firstShare, double secondShare) {}
