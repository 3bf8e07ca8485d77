/**
 * Tables of named columns with missing values. Start with {@link dev.barrow.table.Table}.
 *
 * @serial exclude
 */
@NullMarked
package dev.barrow.table;

import org.jspecify.annotations.NullMarked;
