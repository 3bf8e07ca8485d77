package dev.barrow;

/**
 * A confidence interval for the smooth distance between two distributions, in the data's units.
 * {@link SmoothInference#interval} computes it.
 *
 * @param lower the lower limit, at least 0
 * @param upper the upper limit
 * @param estimate the smooth distance between the two samples
 */
public record ConfidenceInterval(double lower, double upper, SmoothEstimate estimate) {}
