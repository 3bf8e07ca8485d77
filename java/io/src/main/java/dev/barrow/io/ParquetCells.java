package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.io.ParquetField.Sort;
import dev.barrow.table.Column;
import dev.barrow.table.VectorColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.apache.parquet.column.page.PageReader;
import org.jspecify.annotations.Nullable;

/** One column's cells from some parts of a Parquet table. */
final class ParquetCells {
  /** So many cells fit in a core's cache while they are collected. */
  private static final int CELLS_PER_CHUNK = 1 << 13;

  /** The values, or for lists their elements. */
  private final List<Chunk> chunks = new ArrayList<>();

  /** For lists, each row's number of elements. */
  private final List<int[]> lengths = new ArrayList<>();

  /** Adds a row group, which must have so many rows. */
  void read(ParquetField field, PageReader column, long rows) throws IOException {
    ParquetPages pages = new ParquetPages(column, field);
    ChunkBuilder cells = new ChunkBuilder();
    long found = field.isList() ? readLists(pages, cells) : readValues(pages, cells);
    if (found != rows) {
      throw new IOException("a column has " + found + " rows, where the footer says " + rows);
    }
    chunks.add(cells.take());
  }

  private long readValues(ParquetPages pages, ChunkBuilder cells) throws IOException {
    long rows = 0;
    for (int count = pages.nextBatch(); count > 0; count = pages.nextBatch()) {
      takeIfFull(cells);
      pages.add(0, count, cells);
      rows += count;
    }
    return rows;
  }

  private void takeIfFull(ChunkBuilder cells) {
    if (cells.size() >= CELLS_PER_CHUNK) {
      chunks.add(cells.take());
    }
  }

  private long readLists(ParquetPages pages, ChunkBuilder cells) throws IOException {
    int[] counts = new int[1];
    int rows = 0;
    for (int count = pages.nextBatch(); count > 0; count = pages.nextBatch()) {
      for (int entry = 0; entry < count; entry++) {
        if (pages.startsRow(entry)) {
          takeIfFull(cells);
          counts = ++rows > counts.length ? Arrays.copyOf(counts, 2 * rows) : counts;
        }
        if (pages.isElement(entry)) {
          pages.add(entry, entry + 1, cells);
          counts[rows - 1]++;
        }
      }
    }
    lengths.add(Arrays.copyOf(counts, rows));
    return rows;
  }

  /** Returns rows that all have this text, or that lack the column if it is empty. */
  static ParquetCells repeating(String label, int rows, boolean isList) {
    ParquetCells all = new ParquetCells();
    if (isList) {
      all.lengths.add(new int[rows]);
      return all;
    }
    byte[] text = label.getBytes(UTF_8);
    ChunkBuilder cells = new ChunkBuilder();
    for (int row = 0; row < rows; row++) {
      all.takeIfFull(cells);
      cells.addLabel(text, 0, text.length);
    }
    all.chunks.add(cells.take());
    return all;
  }

  static ParquetCells joined(ParquetCells... parts) {
    ParquetCells all = new ParquetCells();
    for (ParquetCells part : parts) {
      all.chunks.addAll(part.chunks);
      all.lengths.addAll(part.lengths);
    }
    return all;
  }

  /** Without a field, the cells are the text of folders' names. */
  Column toColumn(String name, @Nullable ParquetField field, boolean isVerbatim) {
    if (field != null && field.isList()) {
      int[] counts = lengths.stream().flatMapToInt(Arrays::stream).toArray();
      int[] sizes = Arrays.stream(counts).filter(count -> count > 0).distinct().limit(2).toArray();
      boolean isVector = field.sort() == Sort.NUMBERS && sizes.length == 1 && !isVerbatim;
      return isVector ? vectors(name, counts, sizes[0]) : listsAsText(name, counts);
    }
    ColumnAssembly cells = new ColumnAssembly(name, chunks, DecimalMark.POINT);
    if (isVerbatim) {
      return cells.verbatim();
    }
    if (field == null) {
      return cells.inferred();
    }
    return switch (field.sort()) {
      case NUMBERS, NULLS -> cells.numbers();
      case TIMES -> cells.times();
      case BOOLEANS -> cells.booleans();
      case TEXT -> cells.categories();
    };
  }

  private VectorColumn vectors(String name, int[] counts, int dimension) {
    if ((long) counts.length * dimension > Reading.MOST_ROWS) {
      throw new IllegalArgumentException("has lists that are over the limit of 2^31 numbers");
    }
    int size = counts.length * dimension;
    boolean isFloat =
        chunks.stream()
            .allMatch(chunk -> chunk.tally.floats == chunk.tally.numbers + chunk.tally.labels);
    float[] floats = new float[isFloat ? size : 0];
    double[] doubles = new double[isFloat ? 0 : size];
    Arrays.fill(floats, Float.NaN);
    Arrays.fill(doubles, Double.NaN);
    forEachList(
        counts,
        (row, chunk, first) -> {
          for (int axis = 0; axis < counts[row]; axis++) {
            int i = first + axis;
            double value =
                chunk.tag(i) == Tag.LABEL
                    ? Double.parseDouble(ColumnAssembly.textOf(chunk, i, '.'))
                    : Tag.valueOf(chunk.tag(i), chunk.bits(i));
            if (isFloat) {
              floats[row * dimension + axis] = (float) value;
            } else {
              doubles[row * dimension + axis] = value;
            }
          }
        });
    return isFloat
        ? VectorColumn.wrap(name, floats, dimension)
        : VectorColumn.wrap(name, doubles, dimension);
  }

  /** Lists of text, or of several lengths, become text such as [a, b]. */
  private Column listsAsText(String name, int[] counts) {
    ChunkBuilder cells = new ChunkBuilder();
    forEachList(
        counts,
        (row, chunk, first) -> {
          StringJoiner items = new StringJoiner(", ", "[", "]");
          for (int i = first; i < first + counts[row]; i++) {
            items.add(ColumnAssembly.textOf(chunk, i, '.'));
          }
          cells.addLabel(counts[row] == 0 ? "" : items.toString());
        });
    return new ColumnAssembly(name, List.of(cells.take()), DecimalMark.POINT).categories();
  }

  private interface ListVisitor {
    void visit(int row, Chunk chunk, int first);
  }

  /** Each list lies within one chunk. */
  private void forEachList(int[] counts, ListVisitor visitor) {
    Chunk chunk = new ChunkBuilder().take();
    for (int row = 0, next = 0, first = 0; row < counts.length; first += counts[row++]) {
      while (counts[row] > 0 && first == chunk.size) {
        chunk = chunks.get(next++);
        first = 0;
      }
      visitor.visit(row, chunk, first);
    }
  }
}
