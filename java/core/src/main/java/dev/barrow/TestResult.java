package dev.barrow;

/**
 * The result of a hypothesis test on the smooth distance.
 *
 * @param statistic the observed distance. In two or more dimensions it is measured in the same
 *     discretised norm as the replicates, so it differs from {@link SmoothEstimate#distance}.
 * @param pValue (1 + k) / (1 + B), where k of the B replicates were at least as large as the
 *     statistic
 * @param sigma the standard deviation σ of the smoothing, as given or as chosen from the data
 */
public record TestResult(double statistic, double pValue, double sigma) {}
