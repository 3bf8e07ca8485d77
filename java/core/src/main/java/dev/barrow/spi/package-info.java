/** What a module with a native back end implements. It may change in any release. */
@NullMarked
package dev.barrow.spi;

import org.jspecify.annotations.NullMarked;
