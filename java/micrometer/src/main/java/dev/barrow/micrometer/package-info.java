/** A monitor's windows as Micrometer meters. */
@NullMarked
package dev.barrow.micrometer;

import org.jspecify.annotations.NullMarked;
