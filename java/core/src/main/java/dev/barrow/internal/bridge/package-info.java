/**
 * What crosses into native code: memory, devices, threads, calls and their statuses. It knows no
 * public type.
 */
@NullMarked
package dev.barrow.internal.bridge;

import org.jspecify.annotations.NullMarked;
