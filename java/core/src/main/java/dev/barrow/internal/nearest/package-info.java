/** Lower bounds on the exact distance, and the search for the nearest samples that uses them. */
@NullMarked
package dev.barrow.internal.nearest;

import org.jspecify.annotations.NullMarked;
