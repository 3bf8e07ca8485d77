/**
 * Two-sample statistics on arrays, for comparing tables. Side 0 is the reference and side 1 the
 * current table. Scores are chosen from the pooled rows without a look at their sides, so a p-value
 * is that of permuting the sides. P-values are passed as logarithms, which do not underflow.
 */
@NullMarked
package dev.barrow.internal.statistics;

import org.jspecify.annotations.NullMarked;
