/** Reads delimited text, NumPy arrays and Parquet into tables. Start at {@link TableFiles}. */
@NullMarked
package dev.barrow.io;

import org.jspecify.annotations.NullMarked;
