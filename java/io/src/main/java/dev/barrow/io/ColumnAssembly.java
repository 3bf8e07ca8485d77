package dev.barrow.io;

import dev.barrow.io.Cells.Look;
import dev.barrow.table.BooleanColumn;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.TimeColumn;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/** Joins the chunks of one column, once all of its cells can decide its kind. */
final class ColumnAssembly {
  private final String name;
  private final List<Chunk> chunks;
  private final DecimalMark decimalMark;
  private final Chunk.Tally tally = new Chunk.Tally();
  private final int size;
  private final List<String> notes = new ArrayList<>();

  ColumnAssembly(String name, List<Chunk> chunks, DecimalMark decimalMark) {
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
    Map<Look, Long> counts = new EnumMap<>(Look.class);
    long words = 0;
    for (int place = 0; tally.labels > 0 && place < chunks.size(); place++) {
      words += countLooks(chunks.get(place), counts);
      if (2 * words > size) {
        return categories();
      }
    }
    long nones = counts.getOrDefault(Look.NONE, 0L);
    long present = tally.numbers + tally.times + tally.labels - nones;
    if (present == 0) {
      return nones > 0 ? categories() : numbers();
    }
    if (2 * (tally.numbers + counts.getOrDefault(Look.NUMBER, 0L))
        >= present - counts.getOrDefault(Look.FORMULA_ERROR, 0L)) {
      return numbers();
    }
    if (tally.times + counts.getOrDefault(Look.TIME, 0L) == present) {
      return times();
    }
    return counts.getOrDefault(Look.TRUTH_VALUE, 0L) == present ? booleans() : categories();
  }

  /** Counts the cells that are more than plain words, and returns the number of those words. */
  private static long countLooks(Chunk chunk, Map<Look, Long> counts) {
    Labels labels = chunk.labels;
    int[] uses = {};
    long words = chunk.tally.labels;
    for (int code = 0; code < labels.size(); code++) {
      Look look = Cells.lookOf(labels.bytes(), labels.begin(code), labels.end(code));
      if (look != Look.WORD) {
        uses = uses.length == 0 ? chunk.labelCounts() : uses;
        counts.merge(look, (long) uses[code], Long::sum);
        words -= uses[code];
      }
    }
    return words;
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

  /** An accented letter is one label, whether it is stored as one character or as two. */
  CategoryColumn categories() {
    return categories(label -> Normalizer.normalize(label, Normalizer.Form.NFC));
  }

  CategoryColumn verbatim() {
    return categories(label -> label);
  }

  private CategoryColumn categories(UnaryOperator<String> spelling) {
    // The chunks' labels bound the column's, and are exactly those of a column of identifiers.
    Labels all =
        new Labels(
            chunks.stream().mapToLong(chunk -> chunk.labels.size()).sum(),
            chunks.stream().mapToLong(chunk -> chunk.labels.bytes().length).sum());
    List<Chunk> texts = new ArrayList<>();
    List<int[]> codes = new ArrayList<>();
    for (Chunk chunk : chunks) {
      Chunk text = chunk.tally.numbers + chunk.tally.times == 0 ? chunk : asText(chunk);
      int[] known = new int[text.labels.size()];
      for (int code = 0; code < known.length; code++) {
        known[code] = addDecoded(all, text.labels, code, spelling);
      }
      texts.add(text);
      codes.add(known);
    }
    return CategoryColumn.wrapUtf8(
        name, all.allBytes(), all.allEnds(), size, new CodeCursor(texts, codes));
  }

  /** Bytes that are not UTF-8 must not make two labels that read the same. */
  private int addDecoded(Labels all, Labels own, int code, UnaryOperator<String> spelling) {
    for (int at = own.begin(code); at < own.end(code); at++) {
      if (own.bytes()[at] < 0) {
        String label = own.text(code);
        if (notes.isEmpty() && label.indexOf('\ufffd') >= 0) {
          notes.add("has text that is not UTF-8, so some letters are lost; save it as UTF-8");
        }
        return all.add(spelling.apply(label));
      }
    }
    return all.add(own.bytes(), own.begin(code), own.end(code));
  }

  private Chunk asText(Chunk chunk) {
    ChunkBuilder text = new ChunkBuilder();
    for (int i = 0; i < chunk.size; i++) {
      text.addLabel(textOf(chunk, i, decimalMark.character));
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
    private int[] current = {};
    private int firstRow;
    private int endRow;

    CodeCursor(List<Chunk> chunks, List<int[]> codes) {
      this.chunks = chunks;
      this.codes = codes;
    }

    @Override
    public int applyAsInt(int row) {
      while (row == endRow) {
        advance();
      }
      return current[row - firstRow];
    }

    private void advance() {
      Chunk chunk = chunks.get(place);
      int[] known = codes.get(place++);
      firstRow = endRow;
      endRow += chunk.size;
      current = current.length < chunk.size ? new int[chunk.size] : current;
      chunk.copyBits(current, 0);
      for (int i = 0; i < chunk.size; i++) {
        current[i] = chunk.tag(i) == Tag.MISSING ? CategoryColumn.MISSING : known[current[i]];
      }
    }
  }
}
