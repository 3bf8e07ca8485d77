/** The binding of the CPU library. It may change in any release. */
@NullMarked
package dev.barrow.presets.cpu;

import org.jspecify.annotations.NullMarked;
