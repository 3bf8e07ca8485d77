package dev.barrow.table;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One named column of a {@link Table}. Columns are immutable, rows count from 0, and any cell may
 * be missing.
 */
public abstract sealed class Column implements Serializable
    permits NumberColumn, CategoryColumn, BooleanColumn, TimeColumn, VectorColumn {
  private static final long serialVersionUID = 1L;

  private final String name;

  Column(String name) {
    this.name = Objects.requireNonNull(name, "name");
  }

  /** {@return the column's name, which may be empty} */
  public final String name() {
    return name;
  }

  /** {@return the number of rows} */
  public abstract int size();

  /** {@return whether a row's value is missing} */
  public abstract boolean isMissing(int row);

  /** {@return a cell as text, without rounding, or the empty string if it is missing} */
  public abstract String text(int row);

  /** {@return the same cells under another name} */
  public abstract Column named(String name);

  /**
   * {@return a copy of these rows, in this order}
   *
   * @throws IndexOutOfBoundsException if the column has no such row
   */
  public abstract Column rows(int... rows);

  /** {@return the number of missing cells} */
  public int missingCount() {
    int count = 0;
    for (int row = 0; row < size(); row++) {
      count += isMissing(row) ? 1 : 0;
    }
    return count;
  }

  /**
   * {@return the indices of the rows, grouped by their {@link #text}} Groups are in the order of
   * their first appearance, and their rows are in ascending order. Missing cells are under "".
   */
  public final Map<String, int[]> rowsByText() {
    Map<String, IntStream.Builder> builders = new LinkedHashMap<>();
    for (int row = 0; row < size(); row++) {
      builders.computeIfAbsent(text(row), _ -> IntStream.builder()).add(row);
    }
    Map<String, int[]> groups = new LinkedHashMap<>();
    builders.forEach((group, rows) -> groups.put(group, rows.build().toArray()));
    return groups;
  }

  /** {@return this column with each distinct {@link #text} as a category} */
  public CategoryColumn asCategories() {
    return CategoryColumn.of(name, size(), row -> isMissing(row) ? null : text(row));
  }

  /**
   * {@return this column as numbers} A boolean becomes 0 or 1, a time becomes seconds since 1970,
   * and text that is not a number becomes an {@linkplain NumberColumn#isInvalid invalid cell}.
   *
   * @throws IllegalArgumentException if the column holds vectors
   */
  public abstract NumberColumn asNumbers();

  @Override
  public final String toString() {
    return getClass().getSimpleName() + "[" + name + ", " + size() + " rows]";
  }
}
