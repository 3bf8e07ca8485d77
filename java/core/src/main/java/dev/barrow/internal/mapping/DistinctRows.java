package dev.barrow.internal.mapping;

import dev.barrow.internal.bridge.HeldRows;
import java.util.Arrays;

/**
 * A sample's distinct rows, called points. Each aligned run of 2^k points is a cell of a k-d tree.
 *
 * @param firstRows a row of each point
 * @param pointOfRow the point of each row
 * @param masses the mass of all copies of each point
 */
@SuppressWarnings("ArrayRecordComponent")
record DistinctRows(int[] firstRows, int[] pointOfRow, double[] masses) {
  /** Takes rows that the exact solver has ordered. */
  static DistinctRows of(HeldRows ordered) {
    int[] ordering = ordered.spatialOrder();
    // On the line the solver only sorts, so the repeats are marked here.
    for (int place = ordering.length - 1; place > 0 && ordered.dimension() == 1; place--) {
      if (ordered.get(ordering[place], 0) == ordered.get(ordering[place - 1], 0)) {
        ordering[place] = ~ordering[place];
      }
    }
    int[] firstRows = Arrays.stream(ordering).filter(row -> row >= 0).toArray();
    int[] pointOfRow = new int[ordering.length];
    double[] masses = new double[firstRows.length];
    int point = -1;
    for (int entry : ordering) {
      point += entry >= 0 ? 1 : 0;
      int row = entry >= 0 ? entry : ~entry;
      pointOfRow[row] = point;
      masses[point] += ordered.mass(row);
    }
    return new DistinctRows(firstRows, pointOfRow, masses);
  }

  int size() {
    return firstRows.length;
  }
}
