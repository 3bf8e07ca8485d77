/**
 * Robust estimates of a distribution from a sample that may contain outliers. Start with {@link
 * dev.barrow.estimate.MinimumDistance}.
 */
@NullMarked
package dev.barrow.estimate;

import org.jspecify.annotations.NullMarked;
