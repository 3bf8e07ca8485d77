package dev.barrow.report;

import dev.barrow.MappedRows;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.Names;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Puts mapped rows back into the table that they came from. */
public final class MappedTable {
  private MappedTable() {}

  /**
   * Replaces the mapped cells, and adds a column {@code status} that says {@code mapped}, {@code
   * junk} or {@code missing}. Every other cell stays as it is, and rows keep their order.
   *
   * @param table all columns and rows. Each coordinate of its vectors becomes a column.
   * @param columns the table's name for each column of the mapped rows
   * @param rows the table's row, from 0, for each of the mapped rows. Any other is {@code missing}.
   * @param mapped the mapped rows
   * @return the table with the mapped values
   * @throws IllegalArgumentException if a name fits no column or several, or if there are too few
   *     or too many names or rows
   */
  public static Table of(Table table, List<String> columns, int[] rows, MappedRows mapped) {
    if (columns.size() != mapped.rows().dimension() || rows.length != mapped.rows().size()) {
      throw new IllegalArgumentException(
          "there are %d rows and %d names for %s"
              .formatted(rows.length, columns.size(), mapped.rows()));
    }
    List<Column> result = new ArrayList<>();
    table.columns().forEach(column -> result.addAll(scalarsOf(table, column)));
    List<String> names = result.stream().map(Column::name).toList();
    for (int axis = 0; axis < columns.size(); axis++) {
      int place = Names.require(names, columns.get(axis));
      double[] values = result.get(place).asNumbers().toArray();
      for (int i = 0; i < rows.length; i++) {
        values[rows[i]] = mapped.rows().get(i, axis);
      }
      result.set(place, NumberColumn.wrap(names.get(place), values));
    }
    String[] statuses = new String[table.size()];
    Arrays.fill(statuses, "missing");
    for (int i = 0; i < rows.length; i++) {
      statuses[rows[i]] = mapped.isJunk(i) ? "junk" : "mapped";
    }
    result.add(CategoryColumn.of(CsvOutput.unusedName("status", names), statuses));
    return table.withColumns(result);
  }

  private static List<Column> scalarsOf(Table table, Column column) {
    if (!(column instanceof VectorColumn vectors)) {
      return List.of(column);
    }
    List<String> names = JunkCsv.namesOf(table, column).toList();
    return IntStream.range(0, names.size())
        .<Column>mapToObj(axis ->
            NumberColumn.wrap(
                names.get(axis),
                IntStream.range(0, table.size())
                    .mapToDouble(row -> vectors.get(row, axis))
                    .toArray()))
        .toList();
  }
}
