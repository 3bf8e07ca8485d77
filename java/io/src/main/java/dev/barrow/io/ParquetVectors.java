package dev.barrow.io;

import dev.barrow.table.VectorColumn;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/**
 * Puts a Parquet column's lists of numbers straight into one array, as long as they have one
 * length. Each part of the table may be read by another thread.
 */
final class ParquetVectors {
  private final int rows;

  /** The entries of all parts, each an element or a row that has none. */
  private final long entries;

  private final boolean isFloat;
  private int dimension;
  private boolean areRagged;
  private float[] floats = {};
  private double[] doubles = {};

  ParquetVectors(int rows, long entries, boolean isFloat) {
    this.rows = rows;
    this.entries = entries;
    this.isFloat = isFloat;
  }

  /** Returns what reads a part's row groups. */
  ParquetFile.GroupReader from(int firstRow) {
    return new ParquetFile.GroupReader() {
      private int row = firstRow;

      @Override
      public long read(ParquetPages pages) throws IOException {
        return pages.readLists((elements, lengths) -> {
          put(row, elements, lengths);
          row += lengths.length;
        });
      }
    };
  }

  private void put(int firstRow, Chunk elements, int[] lengths) {
    for (int i = 0, first = 0; i < lengths.length; first += lengths[i++]) {
      if (lengths[i] > 0 && admits(lengths[i])) {
        int start = (firstRow + i) * lengths[i];
        for (int axis = 0; axis < lengths[i]; axis++) {
          double value = valueOf(elements, first + axis);
          if (isFloat) {
            floats[start + axis] = (float) value;
          } else {
            doubles[start + axis] = value;
          }
        }
      }
    }
  }

  private static double valueOf(Chunk chunk, int i) {
    return chunk.tag(i) == Tag.LABEL
        ? Double.parseDouble(ColumnAssembly.textOf(chunk, i, '.'))
        : Tag.valueOf(chunk.tag(i), chunk.bits(i));
  }

  /** The first list sets the dimension, unless the number of entries already rules that out. */
  private synchronized boolean admits(int length) {
    if (dimension == 0) {
      dimension = length;
      long size = (long) rows * length;
      areRagged = size < entries || (length > 1 && (entries - rows) % (length - 1) != 0);
      if (!areRagged && size <= Reading.MOST_ROWS) {
        floats = new float[isFloat ? (int) size : 0];
        doubles = new double[isFloat ? 0 : (int) size];
        Arrays.fill(floats, Float.NaN);
        Arrays.fill(doubles, Double.NaN);
      }
    }
    areRagged |= length != dimension;
    return !areRagged && floats.length + doubles.length > 0;
  }

  /** Returns nothing unless some rows have a list, and all of those have one length. */
  synchronized Optional<VectorColumn> toColumn(String name) {
    if (areRagged || dimension == 0) {
      return Optional.empty();
    }
    if (floats.length + doubles.length == 0) {
      throw new IllegalArgumentException("has lists that are over the limit of 2^31 numbers");
    }
    return Optional.of(
        isFloat
            ? VectorColumn.wrap(name, floats, dimension)
            : VectorColumn.wrap(name, doubles, dimension));
  }
}
