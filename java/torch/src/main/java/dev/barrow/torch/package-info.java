/** Barrow's objectives as PyTorch losses, and what can be trained with them. */
@NullMarked
package dev.barrow.torch;

import org.jspecify.annotations.NullMarked;
