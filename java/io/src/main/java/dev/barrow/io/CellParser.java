package dev.barrow.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/** Turns the text of one column's cells into chunks, without making a string of each. */
final class CellParser {
  /** A long holds any number of so many digits. */
  private static final int SAFE_DIGITS = 18;

  /** Where words are above this share of a chunk, its column may well be text. */
  private static final int CELLS_PER_WORD = 8;

  private final ChunkBuilder cells = new ChunkBuilder();
  private final char decimalMark;
  private final boolean isVerbatim;
  private int words;

  /** The row, begin and end of each cell whose tag does not keep its spelling. */
  private int[] respelled = new int[0];

  private int respelledEnd;

  CellParser(char decimalMark, boolean isVerbatim) {
    this.decimalMark = decimalMark;
    this.isVerbatim = isVerbatim;
  }

  /** Adds stripped cells, whose begins and ends lie in pairs that are {@code stride} apart. */
  void addAll(byte[] text, int[] bounds, int first, int stride, int count) {
    for (int i = 0, at = first; i < count; i++, at += stride) {
      add(text, bounds[at], bounds[at + 1]);
    }
  }

  private void add(byte[] text, int begin, int end) {
    if (isVerbatim || begin == end) {
      cells.addLabel(text, begin, end);
    } else if (text[begin] > '9' || !addDigits(text, begin, end)) {
      addOther(text, begin, end);
    }
  }

  /** Takes the common numbers: an optional minus, digits, and perhaps decimals. */
  private boolean addDigits(byte[] text, int begin, int end) {
    int first = text[begin] == '-' ? begin + 1 : begin;
    if (first == end || end - first > SAFE_DIGITS) {
      return false;
    }
    long digits = 0;
    int mark = end;
    for (int i = first; i < end; i++) {
      int digit = text[i] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else if (text[i] == decimalMark && mark == end && i > first && i + 1 < end) {
        mark = i;
      } else {
        return false;
      }
    }
    int tag = mark == end ? Tag.WHOLE : end - mark - 1;
    if (mark - first > 1 && text[first] == '0') {
      if (mark < end || first > begin) {
        return false;
      }
      tag = Tag.PADDED + end - first;
    }
    if (first > begin && digits == 0) {
      noteRespelled(begin, end);
    } else if (mark < end && digits >= 1L << 53) {
      return false;
    }
    cells.add((byte) tag, first > begin ? -digits : digits);
    return true;
  }

  private void addOther(byte[] text, int begin, int end) {
    if (text[begin] <= '9' && addRespelled(text, begin, end)) {
      return;
    }
    if (Cells.isBlankWord(text, begin, end)) {
      cells.addMissing();
    } else {
      words++;
      cells.addLabel(text, begin, end);
    }
  }

  private boolean addRespelled(byte[] text, int begin, int end) {
    long micros = IsoTimes.parse(text, begin, end);
    if (micros != IsoTimes.NONE) {
      noteRespelled(begin, end);
      cells.add(Tag.TIME, micros);
      return true;
    }
    double value = Numerals.parsePlain(text, begin, end, decimalMark);
    if (Double.isNaN(value)) {
      return false;
    }
    boolean isLong = Numerals.isLong(text, begin, end, value);
    // A label that turned out to be a number would lose the last of its digits.
    if (!isLong || Math.abs(value) < 0x1p53) {
      noteRespelled(begin, end);
    }
    if (isLong) {
      cells.add(Tag.WHOLE, Long.parseLong(new String(text, begin, end - begin, ISO_8859_1)));
    } else {
      cells.addDouble(value);
    }
    return true;
  }

  private void noteRespelled(int begin, int end) {
    if (respelledEnd == respelled.length) {
      respelled = Arrays.copyOf(respelled, 2 * respelledEnd + 3);
    }
    respelled[respelledEnd++] = cells.size();
    respelled[respelledEnd++] = begin;
    respelled[respelledEnd++] = end;
  }

  /** Returns the cells so far, which all came from this text, and starts afresh. */
  Chunk take(byte[] text) {
    if ((long) words * CELLS_PER_WORD > respelledEnd / 3) {
      for (int at = 0; at < respelledEnd; at += 3) {
        cells.replaceByLabel(respelled[at], text, respelled[at + 1], respelled[at + 2]);
      }
    }
    words = 0;
    respelledEnd = 0;
    return cells.take();
  }
}
