/**
 * Tests of whether two samples share a distribution, and of whether two sets of columns are
 * independent.
 */
@NullMarked
package dev.barrow.hypothesis;

import org.jspecify.annotations.NullMarked;
