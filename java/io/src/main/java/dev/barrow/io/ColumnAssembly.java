package dev.barrow.io;

import dev.barrow.table.BooleanColumn;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.TimeColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Joins the chunks of one column, once all of its cells can decide its kind. */
final class ColumnAssembly {
  private final String name;
  private final List<Chunk> chunks;
  private final char decimalMark;
  private final Chunk.Tally tally = new Chunk.Tally();
  private final int size;
  private final List<String> notes = new ArrayList<>();

  ColumnAssembly(String name, List<Chunk> chunks, char decimalMark) {
    this.name = name;
    this.chunks = chunks;
    this.decimalMark = decimalMark;
    int rows = 0;
    for (Chunk chunk : chunks) {
      tally.add(chunk.tally);
      rows += chunk.size;
    }
    size = rows;
  }

  /** Returns what the user should know of the column that was made, each to follow its label. */
  List<String> notes() {
    return notes;
  }

  boolean isEmpty() {
    return tally.numbers + tally.labels + tally.times == 0;
  }

  /** The cells are numbers if at least half look so, and times or booleans only if all are. */
  Column inferred() {
    long numbers = tally.numbers;
    long times = tally.times;
    long truths = 0;
    long nones = 0;
    long errors = 0;
    for (Chunk chunk : chunks) {
      Labels labels = chunk.labels;
      int[] counts = chunk.labelCounts();
      for (int code = 0; code < counts.length; code++) {
        int begin = labels.begin(code);
        int end = labels.end(code);
        if (IsoTimes.parse(labels.bytes(), begin, end) != IsoTimes.NONE) {
          times += counts[code];
        } else if (Cells.isNumberLike(labels.bytes(), begin, end)) {
          numbers += counts[code];
        } else if (end - begin <= "false".length() || labels.bytes()[begin] == '#') {
          String label = labels.text(code);
          truths += Cells.isTruthValue(label) ? counts[code] : 0;
          nones += Cells.isNone(label) ? counts[code] : 0;
          errors += Cells.isFormulaError(label) ? counts[code] : 0;
        }
      }
    }
    long present = tally.numbers + tally.times + tally.labels - nones;
    if (present == 0) {
      return nones > 0 ? categories() : numbers();
    }
    if (2 * numbers >= present - errors) {
      return numbers();
    }
    return times == present ? times() : truths == present ? booleans() : categories();
  }

  NumberColumn numbers() {
    return new NumberAssembly(chunks, tally, size, decimalMark).join(name, notes);
  }

  TimeColumn times() {
    long[] micros = new long[size];
    int row = 0;
    for (Chunk chunk : chunks) {
      Labels labels = chunk.labels;
      for (int i = 0; i < chunk.size; i++) {
        long bits = chunk.bits(i);
        if (chunk.tag(i) == Tag.LABEL) {
          micros[row++] =
              IsoTimes.parse(labels.bytes(), labels.begin((int) bits), labels.end((int) bits));
        } else {
          micros[row++] = chunk.tag(i) == Tag.TIME ? bits : TimeColumn.MISSING;
        }
      }
    }
    return TimeColumn.wrap(name, micros);
  }

  BooleanColumn booleans() {
    CategoryColumn text = categories();
    Boolean[] values = new Boolean[text.labels().size()];
    Arrays.setAll(
        values,
        code ->
            Cells.isNone(text.labels().get(code))
                ? null
                : Boolean.valueOf(text.labels().get(code)));
    return BooleanColumn.of(name, size, row -> text.isMissing(row) ? null : values[text.code(row)]);
  }

  CategoryColumn categories() {
    Labels all = new Labels();
    List<Chunk> texts = new ArrayList<>();
    List<int[]> codes = new ArrayList<>();
    for (Chunk chunk : chunks) {
      Chunk text = chunk.tally.numbers + chunk.tally.times == 0 ? chunk : asText(chunk);
      int[] known = new int[text.labels.size()];
      for (int code = 0; code < known.length; code++) {
        known[code] = addDecoded(all, text.labels, code);
      }
      texts.add(text);
      codes.add(known);
    }
    Labels packed = all.take();
    return CategoryColumn.wrapUtf8(
        name, packed.bytes(), packed.ends(), size, new CodeCursor(texts, codes));
  }

  /** Bytes that are not UTF-8 must not make two labels that read the same. */
  private int addDecoded(Labels all, Labels own, int code) {
    for (int at = own.begin(code); at < own.end(code); at++) {
      if (own.bytes()[at] < 0) {
        String label = own.text(code);
        if (notes.isEmpty() && label.indexOf('\ufffd') >= 0) {
          notes.add("has text that is not UTF-8, so some letters are lost; save it as UTF-8");
        }
        return all.add(label);
      }
    }
    return all.add(own.bytes(), own.begin(code), own.end(code));
  }

  private Chunk asText(Chunk chunk) {
    ChunkBuilder text = new ChunkBuilder();
    for (int i = 0; i < chunk.size; i++) {
      text.addLabel(textOf(chunk, i, decimalMark));
    }
    return text.take();
  }

  static String textOf(Chunk chunk, int i, char decimalMark) {
    byte tag = chunk.tag(i);
    long bits = chunk.bits(i);
    return switch (tag) {
      case Tag.MISSING -> "";
      case Tag.LABEL -> chunk.labels.text((int) bits);
      case Tag.TIME -> TimeColumn.wrap("", new long[] {bits}).text(0);
      case Tag.DOUBLE ->
          NumberColumn.of("", Tag.valueOf(tag, bits)).text(0).replace('.', decimalMark);
      case Tag.FLOAT ->
          NumberColumn.wrap("", new float[] {Float.intBitsToFloat((int) bits)}).text(0);
      default -> Tag.spell(tag, bits, decimalMark);
    };
  }

  /** Gives the column's code of each row in turn. */
  private static final class CodeCursor implements IntUnaryOperator {
    private final List<Chunk> chunks;
    private final List<int[]> codes;
    private int place;
    private Chunk chunk;
    private int[] known;
    private int firstRow;

    CodeCursor(List<Chunk> chunks, List<int[]> codes) {
      this.chunks = chunks;
      this.codes = codes;
      chunk = chunks.get(0);
      known = codes.get(0);
    }

    @Override
    public int applyAsInt(int row) {
      while (row - firstRow == chunk.size) {
        firstRow = row;
        chunk = chunks.get(++place);
        known = codes.get(place);
      }
      return chunk.tag(row - firstRow) == Tag.MISSING
          ? CategoryColumn.MISSING
          : known[(int) chunk.bits(row - firstRow)];
    }
  }
}
