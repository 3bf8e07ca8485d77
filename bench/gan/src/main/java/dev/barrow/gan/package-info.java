/** The experiment of docs/torch.md. */
@NullMarked
package dev.barrow.gan;

import org.jspecify.annotations.NullMarked;
