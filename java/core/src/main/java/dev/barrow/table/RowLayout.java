package dev.barrow.table;

import java.lang.reflect.Array;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows of Java values one at a time, and later builds a table from them with the columns
 * of an existing table. It is safe to share between threads.
 */
public final class RowLayout {
  /** Keys that differ from row to row must not fill the memory. */
  private static final int MOST_REMEMBERED_KEYS = 10_000;

  private static final int NO_PLACE = -1;

  /** A copy of one row's values, which later changes to the original objects do not affect. */
  public static final class Row {
    private final @Nullable Object[] cells;

    private Row(@Nullable Object[] cells) {
      this.cells = cells;
    }
  }

  private final Table model;

  /** The model's columns, and then its weights. */
  private final List<Column> columns;

  private final List<String> names;
  private final Map<String, Integer> places = new ConcurrentHashMap<>();

  private RowLayout(Table model) {
    this.model = model;
    columns = Stream.concat(model.columns().stream(), model.weights().stream()).toList();
    names = columns.stream().map(Column::name).toList();
  }

  /** {@return the layout of a table's columns and weights} */
  public static RowLayout of(Table model) {
    return new RowLayout(model);
  }

  /**
   * Copies a row, whose values are read as by {@link Table#ofMaps}. A key finds its column as
   * {@link Names#find} does, and is ignored if there is none. A column without a key gets a missing
   * value, and a row without a weight gets the weight 1.
   *
   * @return the copy
   * @throws IllegalArgumentException if no key matches a column, a vector differs in length from
   *     its column's, or the weight is negative or not a finite number
   */
  public Row rowOf(Map<String, ? extends @Nullable Object> values) {
    @Nullable Object[] cells = new Object[columns.size()];
    if (columns.size() > model.width()) {
      cells[model.width()] = 1.0;
    }
    boolean isAnyKnown = values.isEmpty();
    for (Map.Entry<String, ? extends @Nullable Object> each : values.entrySet()) {
      int place = placeOf(each.getKey());
      // A key with the very name wins over one that only resembles it.
      if (place != NO_PLACE
          && (each.getKey().equals(names.get(place)) || !values.containsKey(names.get(place)))) {
        cells[place] = checked(place, ObjectCells.copyOf(each.getValue()));
        isAnyKnown = true;
      }
    }
    if (!isAnyKnown) {
      throw new IllegalArgumentException(
          "the row has %s, and none of the columns %s"
              .formatted(Names.brief(List.copyOf(values.keySet())), Names.brief(names)));
    }
    return new Row(cells);
  }

  /**
   * {@return a copy of a record's components, taken as the keys of a map}
   *
   * @throws IllegalArgumentException as for a map, or if the record cannot be read
   */
  public Row rowOf(Record values) {
    return rowOf(ObjectRows.mapOf(values));
  }

  private int placeOf(String key) {
    Integer known = places.get(key);
    if (known != null) {
      return known;
    }
    int place = Names.find(names, key).orElse(NO_PLACE);
    if (places.size() < MOST_REMEMBERED_KEYS) {
      places.put(key, place);
    }
    return place;
  }

  /** One bad row is refused at once, or it would spoil a whole table later. */
  private @Nullable Object checked(int place, @Nullable Object cell) {
    if (cell == null) {
      return null;
    }
    if (place == model.width()) {
      if (cell instanceof Number weight
          && weight.doubleValue() >= 0
          && Double.isFinite(weight.doubleValue())) {
        return cell;
      }
      throw new IllegalArgumentException(
          "the weight '%s' is negative or not a finite number"
              .formatted(Names.printable(cell.toString())));
    }
    int length = cell.getClass().isArray() ? Array.getLength(cell) : 0;
    int wanted = columns.get(place) instanceof VectorColumn vectors ? vectors.dimension() : 0;
    if (length == wanted) {
      return cell;
    }
    if (wanted == 0) {
      return ObjectCells.textOf(cell);
    }
    throw new IllegalArgumentException(
        "column '%s' has vectors of %d numbers, but this row's has %d"
            .formatted(Names.printable(names.get(place)), wanted, length));
  }

  /**
   * {@return a row's time in one column, read as by {@link Table#times}}
   *
   * @param place the column's index, from 0
   * @throws IllegalArgumentException if the cell is missing, or is not a time
   */
  public Instant timeOf(Row row, int place) {
    Object cell = row.cells[place];
    if (cell instanceof Instant time) {
      return time;
    }
    String text =
        cell instanceof Double number
            ? NumberColumn.of("", number.doubleValue()).text(0)
            : Objects.toString(cell, "");
    return Times.of(text)
        .orElseThrow(() -> new IllegalArgumentException(Times.refusal(names.get(place), text)));
  }

  /** {@return a table of some rows of this layout, in their order} */
  public Table tableOf(List<Row> rows) {
    List<Column> made = new ArrayList<>();
    for (int place = 0; place < names.size(); place++) {
      ObjectCells cells = new ObjectCells(names.get(place));
      for (Row row : rows) {
        cells.add(row.cells[place]);
      }
      made.add(cells.toColumn());
    }
    Table table = Table.of(made.subList(0, model.width()));
    return made.size() > model.width() ? table.withWeights(made.getLast()) : table;
  }
}
