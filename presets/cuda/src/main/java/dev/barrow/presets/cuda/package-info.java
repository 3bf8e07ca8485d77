/** The binding of the CUDA library. It may change in any release. */
@NullMarked
package dev.barrow.presets.cuda;

import org.jspecify.annotations.NullMarked;
