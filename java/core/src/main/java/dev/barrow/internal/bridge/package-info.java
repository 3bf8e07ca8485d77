/** What crosses into native code: memory, devices, calls and their statuses. */
@NullMarked
package dev.barrow.internal.bridge;

import org.jspecify.annotations.NullMarked;
