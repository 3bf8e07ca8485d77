package dev.barrow;

/**
 * The outcome of a test on the smooth distance.
 *
 * @param statistic the observed distance, in the discretised norm that its replicates share
 * @param pValue (1 + k) / (1 + B), where k of B replicates were at least as large
 * @param sigma σ, as given or as chosen from the data
 */
public record TestResult(double statistic, double pValue, double sigma) {}
