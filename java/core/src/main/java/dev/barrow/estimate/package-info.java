/** Estimates of a distribution from a sample that may hold junk. */
@NullMarked
package dev.barrow.estimate;

import org.jspecify.annotations.NullMarked;
