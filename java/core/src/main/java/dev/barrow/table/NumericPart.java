package dev.barrow.table;

import dev.barrow.InsufficientMemoryException;
import dev.barrow.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The part of a table that can become a {@link Sample}: its numeric columns, and the rows that are
 * complete in them. It also says what is left out. Row indices count from 0 in the whole table. It
 * is immutable, and copies no values until a sample is asked for. The message of each exception
 * names the table's {@linkplain Table#source source}.
 */
public final class NumericPart {
  private final Table table;
  private final List<Coordinate> coordinates;
  private final List<String> leftOut;

  /** The coordinates and the weights. */
  private final List<Coordinate> needed;

  private final BitSet incomplete = new BitSet();

  private NumericPart(Table table, List<Coordinate> coordinates, List<String> leftOut) {
    if (coordinates.isEmpty()) {
      throw table.refusal("no column holds numbers to compare; left out " + Names.brief(leftOut));
    }
    this.table = table;
    this.coordinates = List.copyOf(coordinates);
    this.leftOut = List.copyOf(leftOut);
    needed = new ArrayList<>(coordinates);
    table
        .weights()
        .ifPresent(weights -> needed.addAll(Coordinate.of(table, table.width(), weights)));
    needed.forEach(coordinate -> incomplete.or(coordinate.missing()));
  }

  /**
   * {@return the part with every column of numbers that has a value and is not an {@linkplain
   * Kind#INDEX index}} Columns of vectors are used only if there is no such column, because their
   * many coordinates would outweigh the others.
   *
   * @throws IllegalArgumentException if that leaves no column, or a cell in it is {@linkplain
   *     NumberColumn#isInvalid invalid}
   */
  public static NumericPart of(Table table) {

    boolean hasNumbers =
        IntStream.range(0, table.width())
            .anyMatch(place ->
                table.column(place) instanceof NumberColumn numbers
                    && !Kinds.isIndex(table, place)
                    && numbers.missingCount() < numbers.size());
    List<Coordinate> used = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    for (int place = 0; place < table.width(); place++) {
      Column column = table.column(place);
      boolean isUsable =
          column instanceof NumberColumn || (column instanceof VectorColumn && !hasNumbers);
      if (!isUsable || Kinds.isIndex(table, place)) {
        leftOut.add(labelOf(table, place) + " (" + reasonOf(column, Kinds.of(table, place)) + ")");
        continue;
      }
      for (Coordinate coordinate : Coordinate.of(table, place, column)) {
        if (coordinate.missing().cardinality() < table.size()) {
          used.add(coordinate);
        } else {
          leftOut.add(coordinate.label() + " (no numbers)");
        }
      }
    }
    return new NumericPart(table, used, leftOut);
  }

  private static String labelOf(Table table, int place) {
    return Names.label(table.column(place).name(), place, table.hasNames());
  }

  private static String reasonOf(Column column, Kind kind) {
    return switch (kind) {
      case INDEX -> "index";
      case TIME -> "date";
      case VECTOR -> "vectors";
      case EMPTY -> "no numbers";
      default -> column instanceof BooleanColumn ? "true or false" : "text";
    };
  }

  /**
   * {@return the part with every column, for a table whose columns the user has chosen} An index
   * and vectors are included, and a boolean is 0 or 1.
   *
   * @throws IllegalArgumentException if a column holds text or times, or a cell is {@linkplain
   *     NumberColumn#isInvalid invalid}
   */
  public static NumericPart ofAll(Table table) {
    List<Coordinate> used = new ArrayList<>();
    for (int place = 0; place < table.width(); place++) {
      Column column = table.column(place);
      if (column instanceof CategoryColumn || column instanceof TimeColumn) {
        throw table.refusal(labelOf(table, place) + " does not hold numbers");
      }
      used.addAll(
          Coordinate.of(
              table, place, column instanceof VectorColumn ? column : column.asNumbers()));
    }
    return new NumericPart(table, used, List.of());
  }

  /** {@return the whole table} */
  public Table table() {
    return table;
  }

  /**
   * {@return the names of the sample's columns} A column {@code v} of vectors gives {@code v[1]},
   * {@code v[2]} and so on.
   */
  public List<String> names() {
    return coordinates.stream().map(Coordinate::name).toList();
  }

  /** {@return each column that is not used, with the reason, such as "column 'site' (text)"} */
  public List<String> leftOut() {
    return leftOut;
  }

  /** {@return the table's notes, followed by notes on the columns and rows that are left out} */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(table.notes());
    if (!leftOut.isEmpty()) {
      notes.add("left out " + Names.brief(leftOut));
    }
    if (!incomplete.isEmpty()) {
      notes.add(
          "left out "
              + missingRows()
              + " of "
              + table.size()
              + " rows for missing values: "
              + missingByColumn());
    }
    return notes;
  }

  private String missingByColumn() {
    return Names.brief(
        needed.stream()
            .filter(each -> !each.missing().isEmpty())
            .sorted(Comparator.comparingInt(each -> -each.missing().cardinality()))
            .map(each -> each.missing().cardinality() + " in " + each.label())
            .toList());
  }

  /** {@return the number of missing values in each of the {@link #names}} */
  public int[] missingCounts() {
    return coordinates.stream().mapToInt(each -> each.missing().cardinality()).toArray();
  }

  /** {@return the number of rows in which a value or the weight is missing} */
  public int missingRows() {
    return incomplete.cardinality();
  }

  /** {@return whether a row has every value and, in a weighted table, its weight} */
  public boolean isComplete(int row) {
    return !incomplete.get(row);
  }

  /**
   * {@return the indices of the complete rows, in ascending order} They are the rows of {@link
   * #toSample}.
   */
  public int[] completeRows() {
    int[] rows = new int[table.size() - missingRows()];
    for (int i = 0, row = -1; i < rows.length; i++) {
      row = incomplete.nextClearBit(row + 1);
      rows[i] = row;
    }
    return rows;
  }

  /**
   * {@return this part, after checking that every row is complete}
   *
   * @throws IllegalArgumentException if a value or a weight is missing. The message names the first
   *     such cell.
   */
  public NumericPart requireComplete() {
    int row = incomplete.nextSetBit(0);
    for (Coordinate each : needed) {
      if (row >= 0 && each.missing().get(row)) {
        throw each.refusal(table, row, "the value is missing");
      }
    }
    return this;
  }

  /**
   * {@return the complete rows with their weights} The sample is in single precision if every
   * column is.
   *
   * @throws IllegalArgumentException if no row is complete, or all their weights are 0
   * @throws InsufficientMemoryException if the sample would exceed 2 GiB
   */
  public Sample toSample() {
    return toSampleLike(this);
  }

  /**
   * {@return the result of {@link #toSample}, with its columns in the order of a reference's} They
   * are paired as by {@link ColumnMatch}.
   *
   * @throws IllegalArgumentException if either part has a column that the other lacks, or {@link
   *     #toSample} would throw
   */
  public Sample toSampleLike(NumericPart reference) {
    return toSampleLike(reference, completeRows());
  }

  /**
   * {@return the result of {@link #toSampleLike(NumericPart)} for some rows, without those that are
   * not complete}
   */
  public Sample toSampleLike(NumericPart reference, int[] rows) {
    List<Coordinate> ordered =
        names().equals(reference.names()) ? coordinates : orderedLike(reference);
    int[] complete =
        incomplete.isEmpty() ? rows : Arrays.stream(rows).filter(this::isComplete).toArray();
    if (complete.length == 0) {
      throw table.refusal(
          "every row lacks a value (" + missingByColumn() + "); choose other columns");
    }
    try {
      Sample sample = Samples.of(ordered, complete);
      return table
          .weights()
          .map(weights -> sample.withWeights(weights.rows(complete).toArray()))
          .orElse(sample);
    } catch (InsufficientMemoryException e) {
      throw new InsufficientMemoryException(
          table.source().map(source -> source + ": ").orElse("") + e.getMessage());
    } catch (IllegalArgumentException e) {
      throw table.refusal(String.valueOf(e.getMessage()));
    }
  }

  /**
   * Names the columns of {@link #toSampleLike(NumericPart)}.
   *
   * @param reference the part whose order of columns to follow
   * @return this part's own names, in that order
   * @throws IllegalArgumentException if either has a column that the other lacks
   */
  public List<String> namesLike(NumericPart reference) {
    return orderedLike(reference).stream().map(Coordinate::name).toList();
  }

  private List<Coordinate> orderedLike(NumericPart reference) {
    if (!table.hasNames() || !reference.table.hasNames()) {
      if (coordinates.size() != reference.coordinates.size()) {
        throw table.refusal(
            "it has %d numeric columns, but %s has %d"
                .formatted(coordinates.size(), reference.source(), reference.coordinates.size()));
      }
      return coordinates;
    }
    ColumnMatch match;
    try {
      match = ColumnMatch.of(reference.heading(), heading());
    } catch (IllegalArgumentException e) {
      throw table.refusal(String.valueOf(e.getMessage()));
    }
    requireNone(match.onlyInReference(), reference);
    reference.requireNone(match.onlyInCurrent(), this);
    return IntStream.range(0, coordinates.size())
        .mapToObj(place -> coordinates.get(match.inCurrent(place).orElseThrow()))
        .toList();
  }

  /** A table of the names alone. */
  private Table heading() {
    return Table.of(names().stream().map(name -> NumberColumn.of(name)).toList());
  }

  private void requireNone(int[] onlyInOther, NumericPart other) {
    if (onlyInOther.length > 0) {
      throw table.refusal(
          "no numeric column matches '%s' of %s (it has %s); choose the columns"
              .formatted(
                  Names.printable(other.names().get(onlyInOther[0])),
                  other.source(),
                  Names.brief(names())));
    }
  }

  private String source() {
    return table.source().orElse("the other table");
  }
}
