/** Compares DataFrames, and scores groups, slices and replicates, on Spark's executors. */
@NullMarked
package dev.barrow.spark;

import org.jspecify.annotations.NullMarked;
