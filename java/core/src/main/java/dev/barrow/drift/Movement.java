package dev.barrow.drift;

/**
 * How far the whole rows of two tables are apart, by the Wasserstein distance of order 1. Numbers
 * are in the reference's robust standard deviations. Two categories, or a value and its absence,
 * are 1 apart. The distances are NaN if the tables share no values to compare.
 *
 * @param distance between the rows that are not junk: the rescaled distance with each side's own
 *     trimming
 * @param plainDistance between all rows
 * @param noiseDistance between random halves of the rows that are not junk, which chance alone
 *     would give
 * @param isExact whether these are exact distances; otherwise they are sliced, and smaller
 */
public record Movement(
    double distance, double plainDistance, double noiseDistance, boolean isExact) {}
