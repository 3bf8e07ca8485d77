/** Maps and barycentres, which both send a row to the mean of its partners in an exact plan. */
@NullMarked
package dev.barrow.internal.mapping;

import org.jspecify.annotations.NullMarked;
