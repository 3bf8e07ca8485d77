/** The commands of the command line. */
@NullMarked
package dev.barrow.cli;

import org.jspecify.annotations.NullMarked;
