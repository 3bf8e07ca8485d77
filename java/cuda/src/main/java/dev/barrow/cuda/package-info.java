/** Barrow on NVIDIA GPUs. Start with {@link dev.barrow.cuda.Cuda}. */
@NullMarked
package dev.barrow.cuda;

import org.jspecify.annotations.NullMarked;
