package dev.barrow.io;

import dev.barrow.io.Blocks.Block;
import dev.barrow.io.Cells.Kind;
import dev.barrow.io.Splitter.Fault;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses the blocks that one thread takes. Rows and lines count from 0 within a block. */
final class BlockParser {
  /** What one block held. */
  static final class Parsed {
    /** One for each wanted column. */
    @Nullable Chunk[] chunks = {};

    int rows;
    int lines;

    /** Pairs of a row and its line, for each row that is not on the line after the last. */
    int[] jumps = {};

    int firstTotalsRow = -1;

    /** For each wanted column, the first line that ends before it, or -1. */
    int[] shortLines = {};

    @Nullable Fault fault;
  }

  /** The text and the bounds of so many cells stay in a core's nearest caches. */
  private static final int CELLS_PER_BATCH = 1 << 12;

  private final CsvLayout layout;
  private final StrayQuotes strayQuotes;
  private final int width;
  private final int[] places;
  private final CellParser[] parsers;

  /** The columns that may label a row as a total. */
  private final int[] labelPlaces;

  /** The begin and end of each cell in the rows that wait to be parsed. */
  private final int[] bounds;

  private final int rowsPerBatch;
  private int waiting;

  BlockParser(CsvLayout layout, List<Selection.Wanted> wanted) {
    this.layout = layout;
    strayQuotes = new StrayQuotes(layout);
    width = layout.names().size();
    rowsPerBatch = 1 + CELLS_PER_BATCH / width;
    bounds = new int[2 * width * rowsPerBatch];
    places = wanted.stream().mapToInt(Selection.Wanted::place).toArray();
    parsers =
        wanted.stream()
            .map(each -> new CellParser(layout.decimalMark().character, each.isVerbatim()))
            .toArray(CellParser[]::new);
    boolean hasNumbers = layout.kinds().contains(Kind.NUMBER);
    labelPlaces =
        IntStream.range(0, width)
            .filter(place ->
                hasNumbers && width > 1 && (place == 0 || layout.kinds().get(place) != Kind.NUMBER))
            .toArray();
  }

  Parsed parse(Block block) {
    Parsed parsed = new Parsed();
    parsed.shortLines = new int[places.length];
    Arrays.fill(parsed.shortLines, -1);
    Splitter records = new Splitter(block.text, block.length, layout.separator());
    try {
      parseRecords(block, records, parsed);
    } catch (Fault e) {
      parsed.fault = e;
    }
    parseBatch(block.text, parsed);
    parsed.lines = records.lines();
    parsed.chunks = new Chunk[parsers.length];
    for (int i = 0; i < parsers.length; i++) {
      parsed.chunks[i] = parsers[i].take(block.text);
    }
    return parsed;
  }

  private void parseRecords(Block block, Splitter records, Parsed parsed) throws Fault {
    IntStream.Builder jumps = IntStream.builder();
    int nextLine = -1;
    while (records.next()) {
      if (block.isOverlong) {
        throw new Fault(records.recordLine(), "the row is longer than the limit of 16 MiB");
      }
      if (records.recordLine() != nextLine) {
        jumps.add(parsed.rows).add(records.recordLine());
      }
      nextLine = records.recordLine() + 1;
      if (records.count() != width || records.multilineField() >= 0) {
        check(records, parsed);
      }
      addRecord(block.text, records, parsed);
    }
    parsed.jumps = jumps.build().toArray();
  }

  private void addRecord(byte[] text, Splitter record, Parsed parsed) {
    record.copyBounds(bounds, 2 * width * waiting, width);
    parsed.rows++;
    if (++waiting == rowsPerBatch) {
      parseBatch(text, parsed);
    }
  }

  /** Goes down each column, whose cells are alike, so that the processor guesses branches right. */
  private void parseBatch(byte[] text, Parsed parsed) {
    for (int i = 0; i < places.length; i++) {
      parsers[i].addAll(text, bounds, 2 * places[i], 2 * width, waiting);
    }
    for (int place : labelPlaces) {
      int row = firstTotal(text, place) + parsed.rows - waiting;
      if (row < parsed.rows && (parsed.firstTotalsRow < 0 || row < parsed.firstTotalsRow)) {
        parsed.firstTotalsRow = row;
      }
    }
    waiting = 0;
  }

  private int firstTotal(byte[] text, int place) {
    int row = 0;
    for (int at = 2 * place;
        row < waiting && !Cells.isTotal(text, bounds[at], bounds[at + 1]);
        at += 2 * width) {
      row++;
    }
    return row;
  }

  private void check(Splitter record, Parsed parsed) throws Fault {
    if (record.multilineField() >= 0 && strayQuotes.encloseRows(record)) {
      throw new Fault(
          record.recordLine(),
          "a quote opens here and encloses lines that look like rows of their own; close it, or"
              + " remove it");
    }
    for (int place = width; place < record.count(); place++) {
      if (record.begin(place) < record.end(place)) {
        throw new Fault(
            record.recordLine(),
            "column " + (place + 1) + " has a value here, but none in the first rows");
      }
    }
    for (int i = 0; i < places.length; i++) {
      if (places[i] >= record.count() && parsed.shortLines[i] < 0) {
        parsed.shortLines[i] = record.recordLine();
      }
    }
  }
}
