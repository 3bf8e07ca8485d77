/** Distances between samples. Start with {@link dev.barrow.RobustWasserstein}. */
@NullMarked
package dev.barrow;

import org.jspecify.annotations.NullMarked;
