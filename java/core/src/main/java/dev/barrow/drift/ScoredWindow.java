package dev.barrow.drift;

/**
 * A window of a {@link WindowStream}, with its score.
 *
 * @param name the window's start, such as "2024-03-05T10:00Z", or its rows counted from 1, such as
 *     "rows 1-500"
 * @param rows the number of rows that were added to the window. The score may be of {@linkplain
 *     Windowing#keepingAtMost a random sample} of them.
 * @param score the comparison with the reference. Its row numbers are indices into its report's
 *     {@link DriftReport#currentTable}.
 */
public record ScoredWindow(String name, long rows, WindowScore score) {}
