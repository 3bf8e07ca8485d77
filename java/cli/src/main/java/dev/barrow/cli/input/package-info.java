/** Reads files of rows into samples. */
@NullMarked
package dev.barrow.cli.input;

import org.jspecify.annotations.NullMarked;
