package dev.barrow.drift;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Lazy;
import dev.barrow.internal.Run;
import dev.barrow.table.Kind;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reference with all that does not depend on the table that it meets: its chosen columns, their
 * kinds, and what is known of their cells. A {@link Comparison} uses it once and a {@link Monitor}
 * for every window, so they agree. It is safe to share between threads.
 */
final class FittedReference {
  static final int MOST_COLUMNS = 4096;

  private final Table table;
  private final ColumnChoice choice;
  private final List<FittedColumn> columns;
  private final Supplier<Split.Side> rows;

  /** Those for the latest way to match the columns, which nearly every window shares. */
  private volatile RowHashes.@Nullable OfTable hashes;

  private FittedReference(Table table, ColumnChoice choice, List<FittedColumn> columns) {
    this.table = table;
    this.choice = choice;
    this.columns = columns;
    rows = new Lazy<>(() -> Split.Side.of(table));
  }

  /** Fits a reference for one comparison, in little memory. */
  static FittedReference forOneTable(Table table, ColumnChoice choice) {
    return of(table, choice, choice.kindsIn(table), false);
  }

  /**
   * Fits a reference for many comparisons. {@code kinds} has the chosen columns by their places.
   */
  static FittedReference forManyTables(
      Table table, ColumnChoice choice, SortedMap<Integer, Kind> kinds) {
    return of(table, choice, kinds, true);
  }

  private static FittedReference of(
      Table table, ColumnChoice choice, SortedMap<Integer, Kind> kinds, boolean keepsSorted) {
    if (kinds.isEmpty()) {
      throw new IllegalArgumentException("every column is excluded");
    }
    Checks.count(kinds.size(), MOST_COLUMNS, "the number of columns");
    return new FittedReference(
        table,
        choice,
        kinds.entrySet().stream()
            .map(each ->
                new FittedColumn(
                    each.getKey(), each.getValue(), table.column(each.getKey()), keepsSorted))
            .toList());
  }

  /** Returns some of the rows, whose columns keep the kinds that all rows gave them. */
  FittedReference rows(int[] chosen) {
    Table part = table.rows(chosen);
    return new FittedReference(
        part,
        choice,
        columns.stream().map(each -> each.withCells(part.column(each.place()))).toList());
  }

  /** Returns this reference with a column taken for times, whose values are not compared. */
  FittedReference withTime(int place) {
    SortedMap<Integer, Kind> kinds = kinds();
    return kinds.replace(place, Kind.TIME) == Kind.TIME
        ? this
        : forManyTables(table, choice, kinds);
  }

  /** Returns this reference without some more of its columns. */
  FittedReference excluding(List<String> names) {
    SortedMap<Integer, Kind> kinds = kinds();
    names.forEach(name -> kinds.remove(Names.require(table.names(), name)));
    List<String> excluded = Stream.concat(choice.excluded().stream(), names.stream()).toList();
    return forManyTables(
        table,
        new ColumnChoice(choice.chosen(), excluded, choice.categorical(), choice.numeric()),
        kinds);
  }

  /** Returns another table of the same names. A column keeps its kind if it keeps its type. */
  FittedReference withTable(Table other) {
    Supplier<Map<Integer, Kind>> inferred = new Lazy<>(() -> choice.kindsIn(other));
    SortedMap<Integer, Kind> kinds = kinds();
    kinds.replaceAll((place, kind) ->
        kind != Kind.EMPTY && other.column(place).getClass() == table.column(place).getClass()
            ? kind
            : inferred.get().getOrDefault(place, kind));
    return forManyTables(other, choice, kinds);
  }

  boolean isForManyTables() {
    return columns.getFirst().keepsSorted();
  }

  Table table() {
    return table;
  }

  ColumnChoice choice() {
    return choice;
  }

  /** Returns the columns that take part, in the table's order. */
  List<FittedColumn> columns() {
    return columns;
  }

  /** Returns the kinds of the {@link #columns}, by their places. */
  SortedMap<Integer, Kind> kinds() {
    SortedMap<Integer, Kind> kinds = new TreeMap<>();
    columns.forEach(column -> kinds.put(column.place(), column.kind()));
    return kinds;
  }

  /** Returns the rows with mass of this reference and a current table. */
  Split splitWith(Table current) {
    return Split.of(rows.get(), Split.Side.of(current));
  }

  /** Returns the hashes of the reference's rows in some shared columns. */
  RowHashes.OfTable hashesIn(List<SharedColumn> shared, Run run) {
    RowHashes.OfTable known = hashes;
    if (known == null || !known.isOf(shared)) {
      known = new RowHashes.OfTable(shared, 0, table.size(), rows.get().rows(), run);
      hashes = known;
    }
    return known;
  }
}
