/** Answers to whether data changed, with every choice made from the data. */
@NullMarked
package dev.barrow.drift;

import org.jspecify.annotations.NullMarked;
