package dev.barrow.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;

/** Goes through one column of a row group in batches of entries, each a value or a null. */
final class ParquetPages {
  private static final int ENTRIES_PER_BATCH = 1 << 10;

  /** Fills the start of an array with a page's next levels. */
  private interface Levels extends ObjIntConsumer<int[]> {}

  private final PageReader pages;
  private final ParquetField field;
  private final ColumnDescriptor leaf;
  private final int levelOfValue;

  /** Decoded once, however many rows have each value. */
  private final Chunk dictionary;

  private final byte[] dictionaryTags;
  private final long[] dictionaryBits;

  private int leftInPage;
  private Levels repetitionLevels = ParquetPages::zeros;
  private Levels definitionLevels = ParquetPages::zeros;

  /** A page has either indices into the dictionary or values. */
  private @Nullable PackedRuns indexRuns;

  private @Nullable ValuesReader values;

  private final int[] repetitions = new int[ENTRIES_PER_BATCH];
  private final int[] definitions = new int[ENTRIES_PER_BATCH];
  private final int[] indices = new int[ENTRIES_PER_BATCH];
  private int nextIndex;

  ParquetPages(PageReader pages, ParquetField field) throws IOException {
    this.pages = pages;
    this.field = field;
    leaf = field.leaf();
    levelOfValue = leaf.getMaxDefinitionLevel();
    ChunkBuilder entries = new ChunkBuilder();
    DictionaryPage page = pages.readDictionaryPage();
    if (page != null) {
      ValuesReader plain =
          open(
              Encoding.PLAIN,
              ValuesType.VALUES,
              page.getDictionarySize(),
              page.getBytes().toInputStream());
      for (int i = 0; i < page.getDictionarySize(); i++) {
        field.decoder().accept(plain, entries);
      }
    }
    dictionary = entries.take();
    dictionaryTags = new byte[dictionary.size];
    dictionaryBits = new long[dictionary.size];
    for (int i = 0; i < dictionary.size; i++) {
      dictionaryTags[i] = dictionary.tag(i);
      dictionaryBits[i] = dictionary.bits(i);
    }
  }

  private ValuesReader open(
      Encoding encoding, ValuesType type, int count, ByteBufferInputStream bytes)
      throws IOException {
    ValuesReader reader = encoding.getValuesReader(leaf, type);
    reader.initFromPage(count, bytes);
    return reader;
  }

  boolean hasLists() {
    return field.isList();
  }

  /** Hands over all values in chunks, and returns their number. */
  long readValues(Consumer<Chunk> sink) throws IOException {
    ChunkBuilder cells = new ChunkBuilder();
    long rows = 0;
    for (int count = nextBatch(); count > 0; count = nextBatch()) {
      if (cells.isFull()) {
        sink.accept(cells.take());
      }
      add(0, count, cells);
      rows += count;
    }
    sink.accept(cells.take());
    return rows;
  }

  /** Hands over chunks of whole lists with each list's length, and returns the number of lists. */
  long readLists(BiConsumer<Chunk, int[]> sink) throws IOException {
    ChunkBuilder cells = new ChunkBuilder();
    int[] lengths = new int[1];
    int waiting = 0;
    long rows = 0;
    for (int count = nextBatch(); count > 0; count = nextBatch()) {
      for (int entry = 0; entry < count; entry++) {
        if (repetitions[entry] == 0) {
          if (cells.isFull()) {
            sink.accept(cells.take(), Arrays.copyOf(lengths, waiting));
            waiting = 0;
          }
          lengths = waiting == lengths.length ? Arrays.copyOf(lengths, 2 * waiting) : lengths;
          lengths[waiting++] = 0;
          rows++;
        }
        // A list that is null or empty has one entry, which is no element.
        if (definitions[entry] >= field.listLevel()) {
          add(entry, entry + 1, cells);
          lengths[waiting - 1]++;
        }
      }
    }
    sink.accept(cells.take(), Arrays.copyOf(lengths, waiting));
    return rows;
  }

  /** Moves to the next batch, and returns its number of entries, which is 0 at the end. */
  private int nextBatch() throws IOException {
    while (leftInPage <= 0) {
      DataPage page = pages.readPage();
      if (page == null) {
        return 0;
      }
      startPage(page);
    }
    int count = Math.min(leftInPage, ENTRIES_PER_BATCH);
    leftInPage -= count;
    repetitionLevels.accept(repetitions, count);
    definitionLevels.accept(definitions, count);
    if (indexRuns != null) {
      indexRuns.read(indices, valuesAmong(count));
      nextIndex = 0;
    }
    return count;
  }

  private int valuesAmong(int count) {
    int present = 0;
    for (int i = 0; i < count; i++) {
      present += definitions[i] == levelOfValue ? 1 : 0;
    }
    return present;
  }

  private void startPage(DataPage page) throws IOException {
    leftInPage = page.getValueCount();
    ByteBufferInputStream bytes;
    Encoding encoding;
    if (page instanceof DataPageV1 first) {
      bytes = first.getBytes().toInputStream();
      encoding = first.getValueEncoding();
      repetitionLevels =
          levelsOf(
              first.getRlEncoding(),
              ValuesType.REPETITION_LEVEL,
              leaf.getMaxRepetitionLevel(),
              bytes);
      definitionLevels =
          levelsOf(first.getDlEncoding(), ValuesType.DEFINITION_LEVEL, levelOfValue, bytes);
    } else {
      DataPageV2 second = (DataPageV2) page;
      bytes = second.getData().toInputStream();
      encoding = second.getDataEncoding();
      repetitionLevels =
          runsOf(rest(second.getRepetitionLevels().toInputStream()), leaf.getMaxRepetitionLevel());
      definitionLevels = runsOf(rest(second.getDefinitionLevels().toInputStream()), levelOfValue);
    }
    indexRuns = null;
    values = null;
    if (encoding.usesDictionary()) {
      // A page of nulls may lack even the width.
      int bitWidth = Math.max(0, bytes.read());
      indexRuns = new PackedRuns(rest(bytes), bitWidth);
    } else {
      values = open(encoding, ValuesType.VALUES, leftInPage, bytes);
    }
  }

  private Levels levelsOf(
      Encoding encoding, ValuesType type, int highest, ByteBufferInputStream bytes)
      throws IOException {
    if (highest == 0) {
      return ParquetPages::zeros;
    }
    if (encoding == Encoding.RLE) {
      return runsOf(bytes.slice(BytesUtils.readIntLittleEndian(bytes)), highest);
    }
    ValuesReader old = open(encoding, type, leftInPage, bytes);
    return (into, count) -> {
      for (int i = 0; i < count; i++) {
        into[i] = old.readInteger();
      }
    };
  }

  private static void zeros(int[] into, int count) {
    Arrays.fill(into, 0, count, 0);
  }

  private static Levels runsOf(ByteBuffer bytes, int highest) {
    return highest == 0
        ? ParquetPages::zeros
        : new PackedRuns(bytes, BytesUtils.getWidthFromMaxInt(highest))::read;
  }

  private static ByteBuffer rest(ByteBufferInputStream bytes) throws IOException {
    return bytes.available() == 0 ? ByteBuffer.allocate(0) : bytes.slice(bytes.available());
  }

  /** Adds some entries of the batch. Each that has a value must be added, and in order. */
  private void add(int begin, int end, ChunkBuilder cells) {
    for (int entry = begin; entry < end; entry++) {
      if (definitions[entry] != levelOfValue) {
        cells.addMissing();
      } else if (values != null) {
        field.decoder().accept(values, cells);
      } else {
        int index = indices[nextIndex++];
        if (dictionaryTags[index] == Tag.LABEL) {
          cells.addLabel(dictionary.labels, (int) dictionaryBits[index]);
        } else {
          cells.add(dictionaryTags[index], dictionaryBits[index]);
        }
      }
    }
  }
}
