package dev.barrow.drift;

import java.util.function.DoublePredicate;
import java.util.function.Function;

/** What the rows of a set of junk have in common, by which others like them can be found. */
sealed interface Criterion {
  /** Words a set, given how many rows its own table and the other have in it. */
  interface Reason {
    Finding.Wording of(long rows, long otherRows);
  }

  /** Some values of the set's column of numbers. */
  record Values(DoublePredicate holds) implements Criterion {}

  /** Some levels of the set's column of categories, rising. */
  @SuppressWarnings("ArrayRecordComponent")
  record Levels(int[] levels) implements Criterion {}

  /** A score of several columns or of a vector, which picks among {@link Split#ofOthers}. */
  record Score(Function<Split, int[]> rowsOf, Reason reason) implements Criterion {}

  /** The same values in every column. */
  record Copies(Reason reason) implements Criterion {}
}
