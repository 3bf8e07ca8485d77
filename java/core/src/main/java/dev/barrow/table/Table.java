package dev.barrow.table;

import dev.barrow.Sample;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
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

  private final List<Column> columns;
  private final int size;
  private final @Nullable NumberColumn weights;
  private final @Nullable CategoryColumn groups;
  private final Origin origin;

  private Table(
      List<? extends Column> columns,
      @Nullable NumberColumn weights,
      @Nullable CategoryColumn groups,
      Origin origin) {
    if (columns.isEmpty()) {
      throw new IllegalArgumentException("a table needs a column");
    }
    this.columns = List.copyOf(columns);
    this.size = columns.get(0).size();
    this.weights = weights;
    this.groups = groups;
    this.origin = origin;
    columns.forEach(this::requireSameRows);
  }

  private void requireSameRows(Column column) {
    if (column.size() != size) {
      throw new IllegalArgumentException(
          "column '%s' has %d rows, but the first has %d"
              .formatted(Names.printable(column.name()), column.size(), size));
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
    return new Table(columns, null, null, Origin.NONE);
  }

  /** Copies a sample's columns as unnamed numbers, with its weights. */
  public static Table of(Sample sample) {
    Table table = of(Samples.columnsOf(sample)).withoutNames();
    return sample.isWeighted()
        ? table.withWeights(NumberColumn.wrap("weight", sample.masses()))
        : table;
  }

  /**
   * Reads the remaining rows of a query, with a column for each of its labels. SQL NULL is missing.
   * The caller closes the result set.
   *
   * @throws SQLException if the driver fails
   */
  public static Table of(ResultSet rows) throws SQLException {
    return of(ObjectRows.columnsOf(rows));
  }

  /**
   * Makes a column of each component of some records. Null and an empty {@code Optional} are
   * missing. See {@link #ofMaps} for how a value's type decides its column's.
   *
   * @throws IllegalArgumentException if there are no records, or they are of several classes
   */
  public static Table ofRecords(Collection<? extends Record> records) {
    return of(ObjectRows.columnsOfRecords(records));
  }

  /**
   * Makes a column of each key, in the order in which the keys appear. An absent key and null are
   * missing. Numbers and durations (in seconds) are numbers; dates, instants and timestamps are
   * times; arrays and lists of numbers are vectors; and anything else is text.
   *
   * @throws IllegalArgumentException if there is no key, or a column's vectors differ in length
   */
  public static Table ofMaps(Collection<? extends Map<String, ? extends @Nullable Object>> rows) {
    return of(ObjectRows.columnsOfMaps(rows));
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
    Table table = new Table(others, weights, groups, origin);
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
        groups == null ? null : groups.rows(rows),
        origin.withLines(Lines.NONE));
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
    return column(name).rowsByText();
  }

  /** Returns this table with each row's group, which is kept beside the columns as weights are. */
  public Table withGroups(CategoryColumn groups) {
    requireSameRows(groups);
    return new Table(columns, weights, groups, origin);
  }

  /** Returns the rows' groups, if they have any. {@link Column#rowsByText} lists them. */
  public Optional<CategoryColumn> groups() {
    return Optional.ofNullable(groups);
  }

  /**
   * Takes a column out of the table, and weighs the rows by it. A row whose weight is 0 or missing
   * has no mass.
   *
   * @throws IllegalArgumentException if a weight is negative, infinite or not a number
   */
  public Table weightedBy(String name) {
    return drop(name).withWeights(column(name));
  }

  /** Like {@link #weightedBy}, for a column that need not be in the table. */
  public Table withWeights(Column weights) {
    requireSameRows(weights);
    NumberColumn given = weights.asNumbers();
    for (int row = 0; row < size; row++) {
      if (given.isInvalid(row) || given.get(row) < 0) {
        throw refusal(
            "%s, %s: the weight '%s' is %s"
                .formatted(
                    locate(row),
                    Names.label(given.name(), width(), hasNames()),
                    Names.printable(given.text(row)),
                    given.isInvalid(row) ? "not a finite number" : "negative"));
      }
    }
    return new Table(columns, given, groups, origin);
  }

  /** Returns the rows' weights, if they have any. */
  public Optional<NumberColumn> weights() {
    return Optional.ofNullable(weights);
  }

  /**
   * Returns the table's numbers as a sample, with its weights: every column of numbers but for an
   * {@linkplain Kind#INDEX index}, or else the vectors, and every row that has all of them. {@link
   * #numbers} says which those are.
   *
   * @throws IllegalArgumentException if there is no such column or row, or a cell is invalid
   */
  public Sample toSample() {
    return numbers().toSample();
  }

  /**
   * Returns the columns that a distance can use, and what that leaves out.
   *
   * @throws IllegalArgumentException if no column holds numbers, or one has an invalid cell
   */
  public NumericPart numbers() {
    return NumericPart.of(this);
  }

  /** Returns whether the names are the user's. If not, tables match by position. */
  public boolean hasNames() {
    return origin.hasNames();
  }

  /** Returns this table with names that only label its columns, as those of a bare array do. */
  public Table withoutNames() {
    return with(origin.withoutNames());
  }

  /** Returns this table with some columns declared to be its {@linkplain Kind#INDEX index}. */
  public Table indexedBy(String... names) {
    Set<String> index =
        Arrays.stream(names)
            .map(name -> column(name).name())
            .collect(Collectors.toUnmodifiableSet());
    return with(origin.withIndex(index));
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
    return with(origin.withSource(Objects.requireNonNull(source)));
  }

  /**
   * Returns the names of all the source's columns, whether or not they were read or kept. For a
   * table that was not read from a file, these are its {@link #names}.
   */
  public List<String> sourceNames() {
    return origin.sourceNames().isEmpty() ? names() : origin.sourceNames();
  }

  /** Returns this table with other {@link #sourceNames}. */
  public Table withSourceNames(List<String> names) {
    return with(origin.withSourceNames(List.copyOf(names)));
  }

  /** Returns whether the rows are those of a text file, and {@link #locate} gives their lines. */
  public boolean hasLines() {
    return !origin.lines().isEmpty();
  }

  /**
   * Says where a row is, for a message: "line 12" of a text file, or else "row 11", counting from
   * 1. A choice of rows has no lines.
   */
  public String locate(int row) {
    return origin.lines().locate(Objects.checkIndex(row, size));
  }

  /**
   * Returns this table with the lines of a text file on which its rows start. Each row that is not
   * listed starts on the line after the row before it.
   *
   * @param rows some rows, rising from 0
   * @param lines the line of each
   * @throws IllegalArgumentException if the rows do not rise from 0, or the lengths differ
   */
  public Table withLines(int[] rows, long[] lines) {
    return with(origin.withLines(Lines.of(rows, lines)));
  }

  /**
   * Reads a column as times. Text starts with the year, as {@code 2024-01-31 09:30} and {@code
   * 2024/01} do. A number is an epoch in seconds or a finer unit, a date such as 20240131, a
   * spreadsheet's day, or a year with its month as a fraction.
   *
   * @return a time for each cell that is not missing
   * @throws IllegalArgumentException naming the first cell that is no time
   */
  public TimeColumn times(String name) {
    Column column = column(name);
    return column instanceof TimeColumn times ? times : Times.of(this, column);
  }

  /** Returns the refusal of this table, which names its source. */
  IllegalArgumentException refusal(String reason) {
    return new IllegalArgumentException(source().map(name -> name + ": ").orElse("") + reason);
  }

  /** Returns what a user should know of how the table was read, such as a skipped title. */
  public List<String> notes() {
    return origin.notes();
  }

  /** Returns this table with one more of the {@link #notes}. */
  public Table withNote(String note) {
    return with(origin.withNote(note));
  }

  /**
   * Returns the table as bytes that this and every later version can read.
   *
   * @return what {@link #fromBytes} takes
   * @throws IllegalArgumentException if they would pass 2 GiB
   */
  public byte[] toBytes() {
    return TableBytes.of(this);
  }

  /**
   * Reads what {@link #toBytes} gave, from all the remaining bytes of a big-endian buffer.
   *
   * @return the same cells, weights, groups, source and notes
   * @throws IllegalArgumentException if the bytes do not hold a table
   */
  public static Table fromBytes(ByteBuffer bytes) {
    return TableBytes.read(bytes);
  }

  Origin origin() {
    return origin;
  }

  Table with(Origin other) {
    return new Table(columns, weights, groups, other);
  }

  @Override
  public String toString() {
    return "Table[" + size + " rows of " + Names.brief(names()) + "]";
  }
}
