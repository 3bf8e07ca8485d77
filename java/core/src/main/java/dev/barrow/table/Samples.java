package dev.barrow.table;

import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.bridge.Heap;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Numbers;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Copies numbers between a table's columns and a sample's rows. */
final class Samples {
  /** So many numbers stay in the cache while their rows are filled column by column. */
  private static final int NUMBERS_PER_TILE = 1 << 13;

  static {
    Internals.installExceptions();
  }

  private Samples() {}

  static List<Column> columnsOf(Sample sample) {
    List<Column> columns = new ArrayList<>();
    for (int axis = 0; axis < sample.dimension(); axis++) {
      int column = axis;
      double[] values = new double[sample.size()];
      Arrays.setAll(values, row -> sample.get(row, column));
      columns.add(NumberColumn.wrap(String.valueOf(axis + 1), values));
    }
    return columns;
  }

  /** The sample is in single precision if all its coordinates are. */
  static Sample of(List<Coordinate> coordinates, int[] rows) {
    int dimension = coordinates.size();
    boolean isFloat = coordinates.stream().allMatch(Coordinate::isFloat);
    long count = (long) rows.length * dimension;
    float[] floats = Heap.floats(isFloat ? count : 0);
    double[] doubles = Heap.doubles(isFloat ? 0 : count);
    int rowsPerTile = 1 + NUMBERS_PER_TILE / dimension;
    for (int first = 0; first < rows.length; first += rowsPerTile) {
      int end = Math.min(rows.length, first + rowsPerTile);
      for (int axis = 0; axis < dimension; axis++) {
        Coordinate coordinate = coordinates.get(axis);
        for (int i = first; i < end; i++) {
          if (isFloat) {
            floats[i * dimension + axis] = (float) coordinate.get(rows[i]);
          } else {
            doubles[i * dimension + axis] = coordinate.get(rows[i]);
          }
        }
      }
    }
    Buffer values = isFloat ? FloatBuffer.wrap(floats) : DoubleBuffer.wrap(doubles);
    return Internals.sampleOf(HeldRows.of(Numbers.adopt(values, dimension), false));
  }
}
