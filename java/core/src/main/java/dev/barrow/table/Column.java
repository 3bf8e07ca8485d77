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

  /** Returns the name, which may be empty. */
  public final String name() {
    return name;
  }

  /** Returns the number of rows. */
  public abstract int size();

  /** Returns whether a row has no value here. */
  public abstract boolean isMissing(int row);

  /** Returns a cell as text that loses nothing, or the empty string if it is missing. */
  public abstract String text(int row);

  /** Returns the same cells under another name. */
  public abstract Column named(String name);

  /**
   * Returns a copy of these rows, in this order.
   *
   * @throws IndexOutOfBoundsException if the column has no such row
   */
  public abstract Column rows(int... rows);

  /** Returns the number of missing cells. */
  public int missingCount() {
    int count = 0;
    for (int row = 0; row < size(); row++) {
      count += isMissing(row) ? 1 : 0;
    }
    return count;
  }

  /**
   * Returns the rows of each distinct {@link #text}, rising, in the order in which the texts first
   * appear. The missing cells are under "".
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

  /** Returns the column with each distinct {@link #text} as a category. */
  public CategoryColumn asCategories() {
    return CategoryColumn.of(name, size(), row -> isMissing(row) ? null : text(row));
  }

  /**
   * Returns the column as numbers. A boolean is 0 or 1, a time is seconds since 1970, and text that
   * is no number becomes an {@linkplain NumberColumn#isInvalid invalid cell}.
   *
   * @throws IllegalArgumentException if the column holds vectors
   */
  public abstract NumberColumn asNumbers();

  @Override
  public final String toString() {
    return getClass().getSimpleName() + "[" + name + ", " + size() + " rows]";
  }
}
