package dev.barrow.table;

import dev.barrow.Sample;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Named columns of one length, each with its missing values. A table is immutable and safe to share
 * between threads. Its Java serialisation is for sending it to another JVM of the same version.
 *
 * <pre>{@code
 * Table loans = Table.of(NumberColumn.of("amount", 1200, 800), CategoryColumn.of("grade", "A", null));
 * }</pre>
 *
 * <p>A method that takes a column's name finds it as {@link Names#find} does, and throws {@link
 * IllegalArgumentException} if there is none.
 */
@SuppressWarnings("serial") // The JDK's immutable collections are serialisable.
public final class Table implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What a table keeps when rows or columns are chosen. */
  private record Origin(
      boolean hasNames, Set<String> index, @Nullable String source, List<String> notes)
      implements Serializable {}

  private final List<Column> columns;
  private final int size;
  private final @Nullable NumberColumn weights;
  private final Origin origin;

  private Table(List<? extends Column> columns, @Nullable NumberColumn weights, Origin origin) {
    if (columns.isEmpty()) {
      throw new IllegalArgumentException("a table needs a column");
    }
    this.columns = List.copyOf(columns);
    this.size = columns.get(0).size();
    this.weights = weights;
    this.origin = origin;
    for (Column column : columns) {
      if (column.size() != size) {
        throw new IllegalArgumentException(
            "column '%s' has %d rows, but the first has %d"
                .formatted(Names.printable(column.name()), column.size(), size));
      }
    }
  }

  /**
   * Makes a table of these columns.
   *
   * @throws IllegalArgumentException if there are none, or their lengths differ
   */
  public static Table of(Column... columns) {
    return of(List.of(columns));
  }

  /** Like {@link #of(Column...)}. */
  public static Table of(List<? extends Column> columns) {
    return new Table(columns, null, new Origin(true, Set.of(), null, List.of()));
  }

  /** Copies a sample's columns as unnamed numbers, with its weights. */
  public static Table of(Sample sample) {
    List<Column> columns = new ArrayList<>();
    for (int axis = 0; axis < sample.dimension(); axis++) {
      double[] values = new double[sample.size()];
      for (int row = 0; row < values.length; row++) {
        values[row] = sample.get(row, axis);
      }
      columns.add(NumberColumn.wrap(String.valueOf(axis + 1), values));
    }
    Table table = of(columns).withoutNames();
    return sample.isWeighted()
        ? new Table(table.columns, NumberColumn.wrap("weight", sample.masses()), table.origin)
        : table;
  }

  /** Returns the number of rows. */
  public int size() {
    return size;
  }

  /** Returns the number of columns. */
  public int width() {
    return columns.size();
  }

  /** Returns the columns, in their order. */
  public List<Column> columns() {
    return columns;
  }

  /** Returns the column at a place from 0. */
  public Column column(int place) {
    return columns.get(place);
  }

  /** Returns the column of this name. */
  public Column column(String name) {
    return columns.get(placeOf(name));
  }

  private int placeOf(String name) {
    return Names.require(names(), name);
  }

  /** Returns the columns' names. */
  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** Infers each column's kind from its values. */
  public Schema schema() {
    return new Schema(this);
  }

  /** Returns these columns, in this order. Nothing is copied. */
  public Table select(String... names) {
    return withColumns(Stream.of(names).map(this::column).toList());
  }

  /** Returns all columns but these. Nothing is copied. */
  public Table drop(String... names) {
    Set<Integer> dropped = Stream.of(names).map(this::placeOf).collect(Collectors.toSet());
    return withColumns(
        IntStream.range(0, width())
            .filter(place -> !dropped.contains(place))
            .mapToObj(columns::get)
            .toList());
  }

  /** Returns other columns of the same rows, with this table's weights, source and notes. */
  public Table withColumns(List<? extends Column> others) {
    Table table = new Table(others, weights, origin);
    if (table.size != size) {
      throw new IllegalArgumentException("the columns have " + table.size + " rows, not " + size);
    }
    return table;
  }

  /** Returns a copy of these rows, which count from 0, in this order. */
  public Table rows(int... rows) {
    return new Table(
        columns.stream().map(column -> column.rows(rows)).toList(),
        weights == null ? null : weights.rows(rows),
        origin);
  }

  /** Returns a copy of the rows whose number from 0 passes a test. */
  public Table filter(IntPredicate keepsRow) {
    return rows(IntStream.range(0, size).filter(keepsRow).toArray());
  }

  /**
   * Returns a copy of each group of rows under its {@linkplain Column#text text} in a column, in
   * the order in which the groups first appear. Rows without a value are the group "".
   */
  public Map<String, Table> groupBy(String name) {
    Map<String, Table> groups = new LinkedHashMap<>();
    rowsByGroup(name).forEach((group, rows) -> groups.put(group, rows(rows)));
    return Collections.unmodifiableMap(groups);
  }

  /** Like {@link #groupBy}, but returns each group's row numbers, rising. */
  public Map<String, int[]> rowsByGroup(String name) {
    Column column = column(name);
    Map<String, IntStream.Builder> builders = new LinkedHashMap<>();
    for (int row = 0; row < size; row++) {
      builders.computeIfAbsent(column.text(row), group -> IntStream.builder()).add(row);
    }
    Map<String, int[]> groups = new LinkedHashMap<>();
    builders.forEach((group, rows) -> groups.put(group, rows.build().toArray()));
    return groups;
  }

  /**
   * Takes a column out of the table, and weighs the rows by it. A row whose weight is 0 or missing
   * has no mass.
   *
   * @throws IllegalArgumentException if a weight is negative, infinite or not a number
   */
  public Table weightedBy(String name) {
    NumberColumn given = column(name).asNumbers();
    for (int row = 0; row < size; row++) {
      if (given.isInvalid(row) || given.get(row) < 0) {
        throw new IllegalArgumentException(
            "row %d, column '%s': the weight '%s' is %s"
                .formatted(
                    row + 1,
                    Names.printable(given.name()),
                    Names.printable(given.text(row)),
                    given.isInvalid(row) ? "not a finite number" : "negative"));
      }
    }
    return new Table(drop(name).columns, given, origin);
  }

  /** Returns the rows' weights, if they have any. */
  public Optional<NumberColumn> weights() {
    return Optional.ofNullable(weights);
  }

  /** Returns whether the names are the user's. If not, tables match by position. */
  public boolean hasNames() {
    return origin.hasNames();
  }

  /** Returns this table with names that only label its columns, as those of a bare array do. */
  public Table withoutNames() {
    return with(new Origin(false, origin.index(), origin.source(), origin.notes()));
  }

  /** Returns this table with some columns declared to be its {@linkplain Kind#INDEX index}. */
  public Table indexedBy(String... names) {
    Set<String> index =
        Arrays.stream(names)
            .map(name -> column(name).name())
            .collect(Collectors.toUnmodifiableSet());
    return with(new Origin(origin.hasNames(), index, origin.source(), origin.notes()));
  }

  boolean isDeclaredIndex(int place) {
    return origin.index().contains(column(place).name());
  }

  /** Returns where the table came from, such as a file's name, for reports and messages. */
  public Optional<String> source() {
    return Optional.ofNullable(origin.source());
  }

  /** Returns this table with another {@link #source}. */
  public Table withSource(String source) {
    return with(
        new Origin(
            origin.hasNames(), origin.index(), Objects.requireNonNull(source), origin.notes()));
  }

  /** Returns what a user should know of how the table was read, such as a skipped title. */
  public List<String> notes() {
    return origin.notes();
  }

  /** Returns this table with one more of the {@link #notes}. */
  public Table withNote(String note) {
    List<String> notes = new ArrayList<>(origin.notes());
    notes.add(note);
    return with(new Origin(origin.hasNames(), origin.index(), origin.source(), List.copyOf(notes)));
  }

  private Table with(Origin other) {
    return new Table(columns, weights, other);
  }

  @Override
  public String toString() {
    return "Table[" + size + " rows of " + Names.brief(names()) + "]";
  }
}
