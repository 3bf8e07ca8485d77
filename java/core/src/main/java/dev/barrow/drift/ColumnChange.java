package dev.barrow.drift;

/**
 * How one column of the matched rows changed.
 *
 * @param column its place, from 0
 * @param referenceMedian in the column's own units
 * @param currentMedian in the column's own units
 * @param distance how far its values moved, in spreads
 * @param pValue adjusted for looking at every column
 * @param moved whether that is at most the comparison's level
 */
public record ColumnChange(
    int column,
    double referenceMedian,
    double currentMedian,
    double distance,
    double pValue,
    boolean moved) {}
