/** The frames of the sliced distances, and the searches and averages over them. */
@NullMarked
package dev.barrow.internal.sliced;

import org.jspecify.annotations.NullMarked;
