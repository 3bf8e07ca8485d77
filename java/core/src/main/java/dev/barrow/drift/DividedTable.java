package dev.barrow.drift;

import dev.barrow.Device;
import dev.barrow.table.Table;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * A table whose rows lie in parts, perhaps on other machines, for a {@link DividedComparison}. Each
 * method reads the same rows again. Every part has the same columns, and no weights.
 */
public interface DividedTable {
  /**
   * Some consecutive rows.
   *
   * @param firstRow the number of the first in the whole table, from 0
   * @param device a CPU device where the rows are
   */
  record Part(Table rows, long firstRow, Device device) {}

  /**
   * Work on one part, which is safe to run on several parts at once. It keeps what it has prepared,
   * so each machine should get one copy.
   *
   * @param <R> the result
   */
  @FunctionalInterface
  interface Task<R> extends Function<Part, R>, Serializable {}

  /**
   * Joins two results in either order. It may change and return the first.
   *
   * @param <R> the result
   */
  @FunctionalInterface
  interface Merger<R> extends BinaryOperator<R>, Serializable {}

  /**
   * {@return a table in this JVM, which is read in parts of so many rows}
   *
   * @throws IllegalArgumentException if the table has weights, or {@code partRows} is below 1
   */
  static DividedTable of(Table table, int partRows) {
    return new LocalParts(table, partRows);
  }

  /** {@return the number of rows} */
  long size();

  /** {@return about how many values a row has, among which each number of a vector counts} */
  long valuesPerRow();

  /** {@return the rows with these numbers, which rise from 0} */
  Table rows(long[] numbers);

  /** {@return the merged results of a task on all parts, or nothing if there is no part} */
  <R extends Serializable> Optional<R> reduce(Task<R> task, Merger<R> merger);

  /** {@return the number of keys that all parts give, less the number of distinct ones} */
  long repeatsAmong(Task<long[]> keys);
}
