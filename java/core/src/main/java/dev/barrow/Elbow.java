package dev.barrow;

/**
 * An estimate of the share of outliers in two samples, from {@link Curve#elbow}. All three shares
 * are fractions of a sample's mass, and are 0 if there is no sign of outliers.
 *
 * @param eps the trimming that removes all outliers, which is the larger of the other two shares
 * @param firstShare the share of the first sample that has no counterpart in the second
 * @param secondShare the share of the second sample that has no counterpart in the first
 */
public record Elbow(double eps, double firstShare, double secondShare) {}
