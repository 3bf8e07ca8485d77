package dev.barrow;

/**
 * Where the smooth distance between two distributions lies.
 *
 * @param estimate the distance between their samples
 */
public record ConfidenceInterval(double lower, double upper, SmoothEstimate estimate) {}
