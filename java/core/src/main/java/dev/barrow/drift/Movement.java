package dev.barrow.drift;

/**
 * The Wasserstein distances of order 1 between two tables, with all columns taken together. Numbers
 * are measured in the reference's robust standard deviations. Two different categories are 1 apart,
 * and so are a value and a missing value. The distances are NaN if the tables have no values to
 * compare.
 *
 * @param distance the distance between the rows that are not junk
 * @param plainDistance the distance between all rows, including the junk
 * @param noiseDistance the mean distance after the rows that are not junk are permuted between the
 *     tables, which shows how large {@code distance} would be by chance alone
 * @param isExact true if the distances are exact, and false if they are sliced, which makes them
 *     smaller
 */
public record Movement(
    double distance, double plainDistance, double noiseDistance, boolean isExact) {}
