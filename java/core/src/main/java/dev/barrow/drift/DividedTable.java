package dev.barrow.drift;

import dev.barrow.Device;
import dev.barrow.table.Table;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * A table that is stored in parts, perhaps on other machines, for a {@link DividedComparison}.
 * Every call must read the same rows in the same order. All parts have the same columns, and no
 * weights.
 */
public interface DividedTable {
  /**
   * Consecutive rows of the table.
   *
   * @param firstRow the index of the part's first row in the whole table, from 0
   * @param device a CPU device on the machine that holds the part
   */
  record Part(Table rows, long firstRow, Device device) {}

  /**
   * A function of one part, which is safe to run on several parts at once. It caches what it
   * prepares, so each machine should get one copy.
   *
   * @param <R> the type of the result
   */
  @FunctionalInterface
  interface Task<R> extends Function<Part, R>, Serializable {}

  /**
   * Merges the results of two parts, in either order. It may change and return the first.
   *
   * @param <R> the type of the result
   */
  @FunctionalInterface
  interface Merger<R> extends BinaryOperator<R>, Serializable {}

  /**
   * {@return a view of a table in this JVM, which is read in parts of {@code partRows} rows}
   *
   * @throws IllegalArgumentException if the table has weights, or {@code partRows} is below 1
   */
  static DividedTable of(Table table, int partRows) {
    return new LocalParts(table, partRows);
  }

  /** {@return the number of rows} */
  long size();

  /** {@return roughly how many values a row has, counting each coordinate of a vector} */
  long valuesPerRow();

  /** {@return the rows with these indices, which count from 0 and are in ascending order} */
  Table rows(long[] numbers);

  /** {@return the merged results of a task on all parts, which is empty if there is no part} */
  <R extends Serializable> Optional<R> reduce(Task<R> task, Merger<R> merger);

  /**
   * {@return the number of keys that the task gives for all parts, minus the number of distinct
   * keys}
   */
  long repeatsAmong(Task<long[]> keys);
}
