/** An example of a service that monitors its own traffic. */
@NullMarked
package dev.barrow.example;

import org.jspecify.annotations.NullMarked;
