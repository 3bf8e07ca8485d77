/** Puts results into words, JSON, CSV and HTML. */
@NullMarked
package dev.barrow.cli.report;

import org.jspecify.annotations.NullMarked;
