/** The search for the trimming curve's elbow, and for gaps among distances. */
@NullMarked
package dev.barrow.internal.curve;

import org.jspecify.annotations.NullMarked;
