package dev.barrow.table;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The names and kinds of a table's columns. The values decide a kind, and a name is only supporting
 * evidence: {@code revenue_to_date} is a number, a two-valued {@code status_id} is a category, and
 * rising epoch seconds are a time.
 */
public final class Schema {
  private final List<String> names;
  private final List<Kind> kinds;

  Schema(Table table) {
    names = table.names();
    kinds = IntStream.range(0, table.width()).mapToObj(place -> Kinds.of(table, place)).toList();
  }

  /** {@return the columns' names, in the table's order} */
  public List<String> names() {
    return names;
  }

  /** {@return the columns' kinds, in the table's order} */
  public List<Kind> kinds() {
    return kinds;
  }

  /**
   * {@return the kind of a column, which is found as by {@link Table#column(String)}}
   *
   * @throws IllegalArgumentException if there is no such column
   */
  public Kind kindOf(String name) {
    return kinds.get(Names.require(names, name));
  }

  @Override
  public String toString() {
    return IntStream.range(0, names.size())
        .mapToObj(place -> names.get(place) + ": " + kinds.get(place))
        .collect(Collectors.joining(", ", "Schema[", "]"));
  }
}
