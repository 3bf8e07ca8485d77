package dev.barrow.table;

import dev.barrow.InsufficientMemoryException;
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
 * Named columns of equal length, in which any cell may be missing. Rows and columns count from 0. A
 * table is immutable and safe to share between threads. Its Java serialisation is only for sending
 * it to a JVM with the same version of Barrow, so use {@link #toBytes} to store it.
 *
 * <pre>{@code
 * Table loans = Table.of(NumberColumn.of("amount", 1200, 800), CategoryColumn.of("grade", "A", null));
 * }</pre>
 *
 * <p>A method that takes a column's name finds the column as {@link Names#find} does, and throws
 * {@link IllegalArgumentException} if none fits or several do.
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
   * {@return a table of these columns}
   *
   * @throws IllegalArgumentException if there are none, or their lengths differ
   */
  public static Table of(Column... columns) {
    return of(List.of(columns));
  }

  /**
   * {@return a table of these columns}
   *
   * @throws IllegalArgumentException if there are none, or their lengths differ
   */
  public static Table of(List<? extends Column> columns) {
    return new Table(columns, null, null, Origin.NONE);
  }

  /**
   * {@return a table with a copy of a sample's columns and weights} It {@linkplain #hasNames has no
   * names}.
   */
  public static Table of(Sample sample) {
    Table table = of(Samples.columnsOf(sample)).withoutNames();
    return sample.isWeighted()
        ? table.withWeights(NumberColumn.wrap("weight", sample.masses()))
        : table;
  }

  /**
   * {@return a table of the remaining rows of a query, with its column labels as names} SQL NULL is
   * missing. The caller must close the result set.
   *
   * @throws SQLException if the driver fails
   */
  public static Table of(ResultSet rows) throws SQLException {
    return of(ObjectRows.columnsOf(rows));
  }

  /**
   * {@return a table with a row for each record and a column for each component} Null and an empty
   * {@code Optional} are missing. Values are read as by {@link #ofMaps}.
   *
   * @throws IllegalArgumentException if there are no records, or they are of several classes
   */
  public static Table ofRecords(Collection<? extends Record> records) {
    return of(ObjectRows.columnsOfRecords(records));
  }

  /**
   * {@return a table with a row for each map and a column for each key} Columns are in the order in
   * which the keys first appear, and an absent key or null is missing. Numbers and durations, in
   * seconds, become numbers. Dates, instants and timestamps become times, booleans stay booleans,
   * and arrays and lists of numbers become vectors. Anything else becomes text.
   *
   * @throws IllegalArgumentException if there is no key, or a column's vectors differ in length
   */
  public static Table ofMaps(Collection<? extends Map<String, ? extends @Nullable Object>> rows) {
    return of(ObjectRows.columnsOfMaps(rows));
  }

  /** {@return the number of rows} */
  public int size() {
    return size;
  }

  /** {@return the number of columns} */
  public int width() {
    return columns.size();
  }

  /** {@return the columns, in order} */
  public List<Column> columns() {
    return columns;
  }

  /**
   * {@return the column at an index from 0}
   *
   * @throws IndexOutOfBoundsException if there is no such column
   */
  public Column column(int index) {
    return columns.get(index);
  }

  /** {@return the column with this name} */
  public Column column(String name) {
    return columns.get(placeOf(name));
  }

  private int placeOf(String name) {
    return Names.require(names(), name);
  }

  /** {@return the columns' names, in order} */
  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /**
   * {@return each column's name and {@linkplain Kind kind}} The kinds are inferred from the values.
   */
  public Schema schema() {
    return new Schema(this);
  }

  /** {@return a table of only these columns, in this order} No cells are copied. */
  public Table select(String... names) {
    return withColumns(Stream.of(names).map(this::column).toList());
  }

  /**
   * {@return a table of all columns but these} No cells are copied.
   *
   * @throws IllegalArgumentException if no column would be left
   */
  public Table drop(String... names) {
    Set<Integer> dropped = Stream.of(names).map(this::placeOf).collect(Collectors.toSet());
    return withColumns(
        IntStream.range(0, width())
            .filter(place -> !dropped.contains(place))
            .mapToObj(columns::get)
            .toList());
  }

  /**
   * {@return a table of other columns for the same rows, with this table's weights, source and
   * notes}
   *
   * @throws IllegalArgumentException if there are no columns, or they have another number of rows
   */
  public Table withColumns(List<? extends Column> columns) {
    Table table = new Table(columns, weights, groups, origin);
    if (table.size != size) {
      throw new IllegalArgumentException("the columns have " + table.size + " rows, not " + size);
    }
    return table;
  }

  /**
   * {@return a copy of the rows with these indices, in this order}
   *
   * @throws IndexOutOfBoundsException if there is no such row
   */
  public Table rows(int... rows) {
    return new Table(
        columns.stream().map(column -> column.rows(rows)).toList(),
        weights == null ? null : weights.rows(rows),
        groups == null ? null : groups.rows(rows),
        origin.withLines(Lines.NONE));
  }

  /** {@return a copy of the rows whose index satisfies a predicate} */
  public Table filter(IntPredicate keepsRow) {
    return rows(IntStream.range(0, size).filter(keepsRow).toArray());
  }

  /**
   * {@return a copy of each group of rows that have the same {@linkplain Column#text text} in a
   * column} Groups are in the order of their first appearance. Rows whose value is missing are
   * under "".
   */
  public Map<String, Table> groupBy(String name) {
    Map<String, Table> groups = new LinkedHashMap<>();
    rowsByGroup(name).forEach((group, rows) -> groups.put(group, rows(rows)));
    return Collections.unmodifiableMap(groups);
  }

  /** {@return the indices of the rows in each group of {@link #groupBy}, in ascending order} */
  public Map<String, int[]> rowsByGroup(String name) {
    return column(name).rowsByText();
  }

  /**
   * {@return a copy that assigns each row to a group} Like the weights, the groups are not among
   * the columns.
   *
   * @throws IllegalArgumentException if the groups have another number of rows
   */
  public Table withGroups(CategoryColumn groups) {
    requireSameRows(groups);
    return new Table(columns, weights, groups, origin);
  }

  /**
   * {@return each row's group, if the table has groups} {@link Column#rowsByText} lists the rows of
   * each.
   */
  public Optional<CategoryColumn> groups() {
    return Optional.ofNullable(groups);
  }

  /**
   * {@return a copy that uses a column as the rows' weights, and no longer has it among its
   * columns} A row whose weight is 0 or missing has no mass.
   *
   * @throws IllegalArgumentException if a weight is negative, infinite or not a number
   */
  public Table weightedBy(String name) {
    return drop(name).withWeights(column(name));
  }

  /**
   * {@return a copy with these weights, which need not be a column of the table} A row whose weight
   * is 0 or missing has no mass.
   *
   * @throws IllegalArgumentException if the weights have another number of rows, or one is
   *     negative, infinite or not a number
   */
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

  /** {@return the rows' weights, if the table has any} */
  public Optional<NumberColumn> weights() {
    return Optional.ofNullable(weights);
  }

  /**
   * {@return the table's numbers as a sample, with its weights} It has every column of numbers
   * except an {@linkplain Kind#INDEX index}, or the vectors if there is no such column. Rows with a
   * missing value in those are left out. {@link #numbers} says which columns and rows are used.
   *
   * @throws IllegalArgumentException if there is no such column or no complete row, or a cell is
   *     {@linkplain NumberColumn#isInvalid invalid}
   * @throws InsufficientMemoryException if the sample would exceed 2 GiB
   */
  public Sample toSample() {
    return numbers().toSample();
  }

  /**
   * {@return the columns and rows that {@link #toSample} uses, and those that it leaves out}
   *
   * @throws IllegalArgumentException if no column holds numbers, or one has an invalid cell
   */
  public NumericPart numbers() {
    return NumericPart.of(this);
  }

  /**
   * {@return whether the columns have real names} If not, as in a file without a header, they are
   * matched with another table's by position.
   */
  public boolean hasNames() {
    return origin.hasNames();
  }

  /**
   * {@return a copy whose columns are matched by position, and whose names serve only as labels}
   */
  public Table withoutNames() {
    return with(origin.withoutNames());
  }

  /**
   * {@return a copy in which these columns are declared to be the {@linkplain Kind#INDEX index}}
   */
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

  /** {@return where the table came from, such as a file's name, for reports and messages} */
  public Optional<String> source() {
    return Optional.ofNullable(origin.source());
  }

  /** {@return a copy with this {@link #source}} */
  public Table withSource(String source) {
    return with(origin.withSource(Objects.requireNonNull(source)));
  }

  /**
   * {@return the names of all columns in the source, including those that were not read or kept}
   * For a table that was not read from a file, these are its {@link #names}.
   */
  public List<String> sourceNames() {
    return origin.sourceNames().isEmpty() ? names() : origin.sourceNames();
  }

  /** {@return a copy with these {@link #sourceNames}} */
  public Table withSourceNames(List<String> names) {
    return with(origin.withSourceNames(List.copyOf(names)));
  }

  /** {@return whether the table knows the line of a text file on which each row starts} */
  public boolean hasLines() {
    return !origin.lines().isEmpty();
  }

  /**
   * {@return where a row is, for a message: "line 12" of a text file, or otherwise "row 11"} Both
   * count from 1. A selection of rows has no line numbers.
   *
   * @throws IndexOutOfBoundsException if there is no such row
   */
  public String locate(int row) {
    return origin.lines().locate(Objects.checkIndex(row, size));
  }

  /**
   * {@return a copy that knows the line of a text file on which each row starts} A row that is not
   * listed starts one line after the row before it.
   *
   * @param rows the indices of some rows, in ascending order and starting with 0
   * @param lines the line number of each of those rows
   * @throws IllegalArgumentException if the rows do not ascend from 0, or the arrays differ in
   *     length
   */
  public Table withLines(int[] rows, long[] lines) {
    return with(origin.withLines(Lines.of(rows, lines)));
  }

  /**
   * Reads a column as times. Text must start with the year, as {@code 2024-01-31 09:30} and {@code
   * 2024/01} do. A number may be a Unix time in seconds or a finer unit, a date such as 20240131, a
   * spreadsheet's day number, or a year with its month as a fraction.
   *
   * @return a time for each cell that is not missing
   * @throws IllegalArgumentException if a cell is not a time. The message names the first such
   *     cell.
   */
  public TimeColumn times(String name) {
    Column column = column(name);
    return column instanceof TimeColumn times ? times : Times.of(this, column);
  }

  /** Returns the refusal of this table, which names its source. */
  IllegalArgumentException refusal(String reason) {
    return new IllegalArgumentException(source().map(name -> name + ": ").orElse("") + reason);
  }

  /**
   * {@return what a user should know about how the table was read, such as a title that was
   * skipped}
   */
  public List<String> notes() {
    return origin.notes();
  }

  /** {@return a copy with one more of the {@link #notes}} */
  public Table withNote(String note) {
    return with(origin.withNote(note));
  }

  /**
   * {@return the table as bytes, which {@link #fromBytes} reads in this and every later version}
   *
   * @throws InsufficientMemoryException if they would exceed 2 GiB
   */
  public byte[] toBytes() {
    return TableBytes.of(this);
  }

  /**
   * Reads what {@link #toBytes} wrote, from all the remaining bytes of a big-endian buffer.
   *
   * @return a table with the same cells, weights, groups, source and notes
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
