/**
 * The way from the packages above {@code dev.barrow} to the internal ones. It is not for
 * applications.
 */
@NullMarked
package dev.barrow.access;

import org.jspecify.annotations.NullMarked;
