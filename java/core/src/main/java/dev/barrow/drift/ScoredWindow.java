package dev.barrow.drift;

/**
 * A window of a {@link WindowStream}, with its score.
 *
 * @param name its start, such as "2024-03-05T10:00Z", or its rows from 1, such as "rows 1-500"
 * @param rows how many were added to it; the score may be of {@linkplain Windowing#keepingAtMost a
 *     sample} of them
 * @param score whose row numbers are those of its report's {@link DriftReport#currentTable}
 */
public record ScoredWindow(String name, long rows, WindowScore score) {}
