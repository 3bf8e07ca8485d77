package dev.barrow.io;

import dev.barrow.io.BlockParser.Parsed;
import dev.barrow.io.Blocks.Block;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads delimited text in one pass, a block on each thread. */
final class CsvReader {
  /** A block's text and its cells fit in a core's cache. */
  private static final int BLOCK_BYTES = 1 << 18;

  /** In a wide file, so many rows to a block keep the chunks' own objects a small share. */
  private static final int FEWEST_ROWS_PER_BLOCK = 128;

  private final Reading reading;
  private final CsvLayout layout;
  private final Selection selection;
  private final List<Parsed> blocks = new ArrayList<>();

  /** The file's line at which each block starts. */
  private final List<Long> firstLines = new ArrayList<>();

  private CsvReader(Reading reading, CsvLayout layout) {
    this.reading = reading;
    this.layout = layout;
    selection = new Selection(layout.names(), layout.isNamed(), reading);
  }

  static Table read(InputStream in, Reading reading) throws IOException {
    Head head = Head.of(in, reading);
    CsvLayout layout = CsvLayout.of(head, reading);
    int start = head.startOf(layout.firstLine());
    InputStream data =
        new SequenceInputStream(
            new ByteArrayInputStream(head.text(), start, head.text().length - start), in);
    int blockBytes =
        head.isWholeFile()
            ? head.text().length + 1
            : (int)
                Math.min(
                    Blocks.LONGEST_RECORD,
                    Math.max(BLOCK_BYTES, (long) FEWEST_ROWS_PER_BLOCK * head.bytesPerLine()));
    CsvReader reader = new CsvReader(reading, layout);
    reader.parse(
        new Blocks(data, layout.separator(), blockBytes),
        head.isWholeFile() ? 1 : reading.device().threads());
    return reader.toTable();
  }

  private void parse(Blocks source, int threads) {
    Map<Integer, Parsed> parsed = Collections.synchronizedMap(new TreeMap<>());
    reading.device().forEach(threads, _ -> parseBlocks(source, parsed));
    long line = layout.firstLine();
    for (Parsed block : parsed.values()) {
      if (block.fault != null) {
        throw reading.refusal(
            "line " + (line + block.fault.line) + ", " + block.fault.getMessage());
      }
      if (block.rows > 0) {
        blocks.add(block);
        firstLines.add(line);
      }
      line += block.lines;
    }
  }

  private void parseBlocks(Blocks source, Map<Integer, Parsed> parsed) {
    BlockParser parser = new BlockParser(layout, selection.wanted());
    Block block = new Block();
    try {
      while (source.fill(block)) {
        Parsed cells = parser.parse(block);
        parsed.put(block.number, cells);
        if (cells.fault != null) {
          break;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      source.stop();
    }
  }

  private Table toTable() {
    reading.requireRows(blocks.stream().mapToLong(block -> block.rows).sum());
    List<String> notes = new ArrayList<>();
    if (layout.titleLines() > 0) {
      notes.add("skipped " + layout.titleLines() + " line(s) of text above the table");
    }
    if (layout.hasUnits()) {
      notes.add("skipped the row below the header, which has no numbers and seems to hold units");
    }
    if (layout.hasRowNames()) {
      notes.add("took the first column for row names, since the header is one name short");
    }
    if (dropTotals()) {
      notes.add("left out the last row, which is labelled as a total");
    }
    @Nullable Column[] columns = new Column[selection.wanted().size()];
    List<List<String>> columnNotes =
        new ArrayList<>(Collections.nCopies(columns.length, List.of()));
    reading.device().forEach(columns.length, i -> columnNotes.set(i, assemble(i, columns)));
    columnNotes.forEach(notes::addAll);
    Table table = withLines(selection.tableOf(columns));
    for (String note : notes) {
      table = table.withNote(note);
    }
    return selection.withRoles(table, columns);
  }

  /** Drops the last row if it alone is labelled as a total. */
  private boolean dropTotals() {
    Parsed last = blocks.getLast();
    if (last.firstTotalsRow != last.rows - 1
        || (blocks.size() == 1 && last.rows == 1)
        || blocks.stream().filter(block -> block.firstTotalsRow >= 0).count() > 1) {
      return false;
    }
    last.rows--;
    Arrays.setAll(last.chunks, i -> Objects.requireNonNull(last.chunks[i]).withoutLast());
    return true;
  }

  /** Makes one column and lets go of its chunks. Returns the notes on it. */
  private List<String> assemble(int i, @Nullable Column[] columns) {
    Selection.Wanted wanted = selection.wanted().get(i);
    List<Chunk> chunks = new ArrayList<>();
    for (Parsed block : blocks) {
      chunks.add(Objects.requireNonNull(block.chunks[i]));
      block.chunks[i] = null;
    }
    ColumnAssembly cells = new ColumnAssembly(wanted.name(), chunks, layout.decimalMark());
    if (cells.isEmpty()
        && layout.mayBeMargin(wanted.place())
        && i < selection.width()
        && reading.options().columns.isEmpty()) {
      return List.of();
    }
    Column column;
    try {
      column = wanted.isVerbatim() ? cells.verbatim() : cells.inferred();
    } catch (IllegalArgumentException e) {
      throw reading.refusal(selection.label(wanted.place()) + " " + e.getMessage());
    }
    if (i >= selection.width() || (column instanceof NumberColumn && !cells.isEmpty())) {
      requireInEveryRow(i);
    }
    columns[i] = column;
    return cells.notes().stream()
        .map(note -> selection.label(wanted.place()) + " " + note)
        .toList();
  }

  /** A row that ends before a number has probably been cut. */
  private void requireInEveryRow(int i) {
    for (int place = 0; place < blocks.size(); place++) {
      int line = blocks.get(place).shortLines[i];
      if (line >= 0) {
        throw reading.refusal(
            "line %d, %s: the value is missing (the row ends early)"
                .formatted(
                    firstLines.get(place) + line,
                    selection.label(selection.wanted().get(i).place())));
      }
    }
  }

  private Table withLines(Table table) {
    IntStream.Builder rows = IntStream.builder();
    LongStream.Builder lines = LongStream.builder();
    int firstRow = 0;
    for (int place = 0; place < blocks.size(); place++) {
      Parsed block = blocks.get(place);
      for (int at = 0; at < block.jumps.length; at += 2) {
        rows.add(firstRow + block.jumps[at]);
        lines.add(firstLines.get(place) + block.jumps[at + 1]);
      }
      firstRow += block.rows;
    }
    return table.withLines(rows.build().toArray(), lines.build().toArray());
  }
}
