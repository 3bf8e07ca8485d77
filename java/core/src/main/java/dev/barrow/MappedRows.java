package dev.barrow;

import dev.barrow.internal.Indices;
import java.util.Arrays;

/** What a {@link TransportMap} made of some rows. Rows count from 0. */
public final class MappedRows {
  private final Sample rows;
  private final boolean[] isJunk;
  private final double[] shift;

  MappedRows(Sample given, Sample rows, boolean[] isJunk) {
    this.rows = rows;
    this.isJunk = isJunk;
    double[] sums = new double[rows.dimension()];
    for (int row = 0; row < isJunk.length; row++) {
      double mass = rows.mass(row);
      for (int column = 0; column < sums.length; column++) {
        sums[column] += mass * (rows.get(row, column) - given.get(row, column));
      }
    }
    double mapped = rows.rows().weights().massOf(row -> !isJunk[row]);
    shift = Arrays.stream(sums).map(sum -> sum / mapped).toArray();
  }

  /**
   * Gives every row, in the order and with the weights that it came with.
   *
   * @return the images in the target's units. A junk row keeps the values that it had.
   */
  public Sample rows() {
    return rows;
  }

  /**
   * Lists the rows that were not mapped.
   *
   * @return a copy of the junk rows, rising
   */
  public int[] junkRows() {
    return Indices.where(isJunk.length, row -> isJunk[row]);
  }

  /**
   * Says whether a row was left as it was.
   *
   * @param row a row, from 0
   * @return whether it is junk
   * @throws IndexOutOfBoundsException if there is no such row
   */
  public boolean isJunk(int row) {
    return isJunk[row];
  }

  /**
   * Measures the correction.
   *
   * @return each column's weighted mean change over the mapped rows, or NaN if they have no mass
   */
  public double[] meanShift() {
    return shift.clone();
  }

  @Override
  public String toString() {
    return "MappedRows[" + isJunk.length + " rows, " + junkRows().length + " junk]";
  }
}
