/** What Barrow's own packages share. It is not for applications, and may change at any time. */
@NullMarked
package dev.barrow.internal;

import org.jspecify.annotations.NullMarked;
