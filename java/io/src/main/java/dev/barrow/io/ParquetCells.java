package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.table.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One column's cells from some parts of a Parquet table. */
final class ParquetCells implements ParquetFile.GroupReader {
  /** The values, or for lists their elements. */
  private final List<Chunk> chunks = new ArrayList<>();

  /** For lists, the number of elements in each row of each chunk. */
  private final List<int[]> lengths = new ArrayList<>();

  @Override
  public long read(ParquetPages pages) throws IOException {
    if (!pages.hasLists()) {
      return pages.readValues(chunks::add);
    }
    return pages.readLists((elements, counts) -> {
      chunks.add(elements);
      lengths.add(counts);
    });
  }

  /** Returns rows that all have this text, or that lack the column if it is empty. */
  static ParquetCells repeating(String label, int rows, boolean isList) {
    ParquetCells all = new ParquetCells();
    if (isList) {
      all.chunks.add(new ChunkBuilder().take());
      all.lengths.add(new int[rows]);
      return all;
    }
    byte[] text = label.getBytes(UTF_8);
    ChunkBuilder cells = new ChunkBuilder();
    for (int row = 0; row < rows; row++) {
      if (cells.isFull()) {
        all.chunks.add(cells.take());
      }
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
      return listsAsText(name);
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

  /** Lists of text, or of several lengths, become text such as [a, b]. */
  private Column listsAsText(String name) {
    ChunkBuilder cells = new ChunkBuilder();
    for (int place = 0; place < chunks.size(); place++) {
      int next = 0;
      for (int length : lengths.get(place)) {
        StringJoiner items = new StringJoiner(", ", "[", "]").setEmptyValue("");
        for (int i = 0; i < length; i++) {
          items.add(ColumnAssembly.textOf(chunks.get(place), next++, '.'));
        }
        cells.addLabel(items.toString());
      }
    }
    return new ColumnAssembly(name, List.of(cells.take()), DecimalMark.POINT).categories();
  }
}
