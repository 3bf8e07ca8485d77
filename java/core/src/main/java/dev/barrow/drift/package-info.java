/**
 * Detects drift and junk rows in tables. Start with {@link dev.barrow.drift.Comparison} for two
 * tables, or {@link dev.barrow.drift.Monitor} for a series of them.
 */
@NullMarked
package dev.barrow.drift;

import org.jspecify.annotations.NullMarked;
