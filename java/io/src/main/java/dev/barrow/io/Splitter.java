package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Splits UTF-8 text into records and fields, as RFC 4180 does with any separator. It takes the
 * quotes and the surrounding spaces off each field, and may change the text to do so. A quote
 * inside an unquoted field is a plain character.
 */
final class Splitter {
  /** The text breaks the format. The line counts from 0, within the text that was split. */
  static final class Fault extends Exception {
    private static final long serialVersionUID = 1L;

    final int line;

    Fault(int line, String reason) {
      super(reason, null, false, false);
      this.line = line;
    }
  }

  /** As a separator, this stands for any run of spaces and tabs. */
  static final char SPACES = ' ';

  private static final int STRETCH_BYTES = 1 << 12;

  private final byte[] text;
  private final int length;
  private final byte separator;

  /** Holds 1 for each byte that ends a field outside quotes. */
  private final byte[] isStop = new byte[1 << Byte.SIZE];

  /** The places of such bytes in a stretch of the text. */
  private final int[] stops = new int[STRETCH_BYTES];

  private int stopCount;
  private int nextStop;
  private int stretchEnd;
  private int at;
  private int line;

  /** The begin and end of each field of the current record. */
  private int[] bounds = new int[64];

  private int count;
  private int recordLine;
  private boolean isBlank;
  private int multilineField;
  private int multilineBegin;
  private int multilineEnd;

  /** The text must have room for one more byte, where a line break spares the loops a test. */
  Splitter(byte[] text, int length, char separator) {
    this.text = text;
    this.length = length;
    this.separator = (byte) separator;
    for (char stop : new char[] {separator, separator == SPACES ? '\t' : separator, '\n', '\r'}) {
      isStop[stop] = 1;
    }
    text[length] = '\n';
  }

  /** Moves to the next record that is not blank, if there is one. */
  boolean next() throws Fault {
    while (at < length) {
      splitRecord();
      if (!isBlank) {
        return true;
      }
    }
    return false;
  }

  private void splitRecord() throws Fault {
    recordLine = line;
    count = 0;
    isBlank = true;
    multilineField = -1;
    byte[] bytes = text;
    int end = at;
    byte stop;
    do {
      int begin = end;
      end = stopFrom(begin);
      if (end > begin && bytes[begin] > '"' && bytes[end - 1] > ' ') {
        addField(begin, end);
      } else {
        end = addUnusual(begin, end);
      }
      stop = bytes[end++];
    } while (stop != '\n' && stop != '\r');
    at = stop == '\r' && bytes[end] == '\n' ? end + 1 : end;
    line++;
  }

  private int stopFrom(int place) {
    int stop;
    do {
      while (nextStop == stopCount) {
        findStops();
      }
      stop = stops[nextStop++];
    } while (stop < place);
    return stop;
  }

  /** This loop has no branch on the text, which the processor would guess wrong at each field. */
  private void findStops() {
    int end = Math.min(length + 1, stretchEnd + STRETCH_BYTES);
    int found = 0;
    for (int place = stretchEnd; place < end; place++) {
      stops[found] = place;
      found += isStop[text[place] & 0xff];
    }
    stretchEnd = end;
    stopCount = found;
    nextStop = 0;
  }

  private void addField(int begin, int end) {
    if (2 * count == bounds.length) {
      bounds = Arrays.copyOf(bounds, 4 * count);
    }
    bounds[2 * count] = begin;
    bounds[2 * count++ + 1] = end;
    isBlank &= begin == end;
  }

  /** Adds a field that is empty, padded or quoted, and returns the place of what ends it. */
  private int addUnusual(int begin, int end) throws Fault {
    int first = begin;
    while (first < end && isPadding(text[first], separator)) {
      first++;
    }
    if (text[first] == '"') {
      return addQuoted(first + 1);
    }
    if (separator != SPACES || begin < end) {
      addStripped(first, end);
    }
    return end;
  }

  /** Returns whether a character may stand between a separator and a quote. */
  static boolean isPadding(byte character, byte separator) {
    return (character == ' ' || character == '\t') && character != separator && separator != SPACES;
  }

  private int addQuoted(int begin) throws Fault {
    int firstLine = line;
    int from = begin;
    int to = begin;
    for (; ; from++) {
      if (from >= length) {
        throw new Fault(firstLine, "a quote opens here and is never closed");
      }
      byte character = text[from];
      if (character == '"' && text[++from] != '"') {
        break;
      }
      line += character == '\n' || (character == '\r' && text[from + 1] != '\n') ? 1 : 0;
      text[to++] = character;
    }
    while (isPadding(text[from], separator)) {
      from++;
    }
    if (isStop[Byte.toUnsignedInt(text[from])] == 0) {
      throw new Fault(
          firstLine,
          line > firstLine
              ? "a quote opens here and is not closed before the next one, "
                  + (line - firstLine)
                  + " line(s) below"
              : "text follows a closing quote; inside quotes, a quote is written twice");
    }
    if (line > firstLine) {
      multilineField = count;
      multilineBegin = begin;
      multilineEnd = to;
    }
    addStripped(begin, to);
    return from;
  }

  private void addStripped(int from, int to) {
    int begin = from;
    int end = to;
    while (begin < end && (isSpace(begin) || isHardSpace(begin, end))) {
      begin += isSpace(begin) ? 1 : 2;
    }
    while (begin < end && (isSpace(end - 1) || (end - 2 >= begin && isHardSpace(end - 2, end)))) {
      end -= isSpace(end - 1) ? 1 : 2;
    }
    addField(begin, end);
  }

  private boolean isSpace(int place) {
    return text[place] >= 0 && text[place] <= ' ';
  }

  /** A no-break space takes two bytes. */
  private boolean isHardSpace(int place, int end) {
    return place + 1 < end && text[place] == (byte) 0xc2 && text[place + 1] == (byte) 0xa0;
  }

  int count() {
    return count;
  }

  int begin(int field) {
    return bounds[2 * field];
  }

  int end(int field) {
    return bounds[2 * field + 1];
  }

  /** Copies the begin and end of so many fields. Those that the record lacks are empty. */
  void copyBounds(int[] into, int place, int fields) {
    System.arraycopy(bounds, 0, into, place, 2 * Math.min(fields, count));
    if (count < fields) {
      Arrays.fill(into, place + 2 * count, place + 2 * fields, 0);
    }
  }

  String field(int field) {
    return new String(text, begin(field), end(field) - begin(field), UTF_8);
  }

  /** Returns the line on which the record starts, from 0. */
  int recordLine() {
    return recordLine;
  }

  /** Returns how many lines have been split. */
  int lines() {
    return line;
  }

  /** Returns the text of the {@link #multilineField}, not stripped. */
  String multilineText() {
    return new String(text, multilineBegin, multilineEnd - multilineBegin, UTF_8);
  }

  /** Returns the record's last field that spans lines, or -1. */
  int multilineField() {
    return multilineField;
  }
}
