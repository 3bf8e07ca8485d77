package dev.barrow.internal.bridge;

/**
 * A mixture of Gaussians as native code reads it.
 *
 * @param fields for each Gaussian its weight, its mean and its covariance
 */
@SuppressWarnings("ArrayRecordComponent")
public record Mixture(int dimension, int components, double[] fields) {}
