/** The smooth distance's problems, resampling and choice of σ. */
@NullMarked
package dev.barrow.internal.smooth;

import org.jspecify.annotations.NullMarked;
