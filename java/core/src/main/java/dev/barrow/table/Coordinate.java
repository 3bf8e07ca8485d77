package dev.barrow.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * One column of a sample: a table's column of numbers, or one axis of its vectors.
 *
 * @param place the place of its column in the table
 * @param missing the rows that lack it
 */
record Coordinate(String name, String label, int place, Column column, int axis, BitSet missing) {
  private static final String REMEDY = "; correct the cell, or exclude the column";

  /**
   * Returns the coordinates of a column of numbers or vectors.
   *
   * @throws IllegalArgumentException if a cell is invalid
   */
  static List<Coordinate> of(Table table, int place, Column column) {
    List<Coordinate> coordinates = new ArrayList<>();
    boolean isVector = column instanceof VectorColumn;
    int dimension = dimensionOf(column);
    for (int axis = 0; axis < dimension; axis++) {
      String name = column.name();
      if (isVector) {
        name = table.hasNames() ? name + "[" + (axis + 1) + "]" : String.valueOf(axis + 1);
      }
      coordinates.add(
          new Coordinate(
              name, Names.label(name, place, table.hasNames()), place, column, axis, new BitSet()));
    }
    NumberColumn cells = cellsOf(column);
    for (int at = 0, count = cells.size(); at < count; at++) {
      if (!Double.isFinite(cells.get(at))) {
        coordinates.get(at % dimension).addMissing(table, at / dimension);
      }
    }
    return coordinates;
  }

  private void addMissing(Table table, int row) {
    double value = get(row);
    if (Double.isInfinite(value)) {
      throw refusal(table, row, value + " is not a finite number" + REMEDY);
    }
    if (column instanceof NumberColumn && !column.isMissing(row)) {
      throw refusal(
          table, row, "'" + Names.printable(column.text(row)) + "' is not a number" + REMEDY);
    }
    missing.set(row);
  }

  IllegalArgumentException refusal(Table table, int row, String reason) {
    return table.refusal(table.locate(row) + ", " + label + ": " + reason);
  }

  double get(int row) {
    return cellsOf(column).get(row * dimensionOf(column) + axis);
  }

  /** Returns a column's numbers row after row. */
  private static NumberColumn cellsOf(Column column) {
    return column instanceof VectorColumn vectors ? vectors.coordinates() : (NumberColumn) column;
  }

  private static int dimensionOf(Column column) {
    return column instanceof VectorColumn vectors ? vectors.dimension() : 1;
  }

  boolean isFloat() {
    return cellsOf(column).isFloat();
  }
}
