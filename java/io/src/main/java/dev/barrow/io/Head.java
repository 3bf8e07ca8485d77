package dev.barrow.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The first bytes of a text file, from which its layout is judged. */
@SuppressWarnings("ArrayRecordComponent") // Heads are never compared.
record Head(byte[] text, boolean isWholeFile) {
  private static final int FEWEST_BYTES = 1 << 18;

  /** In a wide file, the head grows until it has a title, a header and some rows. */
  private static final int FEWEST_LINES = 32;

  /** Text may have a stray control character. So many random bytes have some 36. */
  private static final int BYTES_JUDGED = 1024;

  private static final int MOST_CONTROLS = 4;

  static Head of(InputStream in, Reading reading) throws IOException {
    byte[] text = in.readNBytes(FEWEST_BYTES);
    int size = FEWEST_BYTES;
    while (text.length == size && size < Blocks.LONGEST_RECORD && linesIn(text) < FEWEST_LINES) {
      text = Arrays.copyOf(text, 2 * size);
      text = Arrays.copyOf(text, size + in.readNBytes(text, size, size));
      size *= 2;
    }
    Head head = new Head(text, text.length < size);
    if (!head.isWholeFile && linesIn(text) == 0) {
      throw reading.refusal("line 1, the row is longer than the limit of 16 MiB");
    }
    int controls = 0;
    for (int at = 0; at < Math.min(text.length, BYTES_JUDGED); at++) {
      controls += text[at] >= 0 && text[at] < '\t' ? 1 : 0;
    }
    if (controls > MOST_CONTROLS) {
      throw reading.refusal(
          "this is neither a .npy array, nor Parquet, nor text in UTF-8 or with a byte-order mark");
    }
    return head;
  }

  private static boolean endsLine(byte[] text, int at) {
    return text[at] == '\n'
        || (text[at] == '\r' && (at + 1 == text.length || text[at + 1] != '\n'));
  }

  /** Counts the first few lines. */
  private static int linesIn(byte[] text) {
    int lines = 0;
    for (int at = 0; at < text.length && lines < FEWEST_LINES; at++) {
      lines += endsLine(text, at) ? 1 : 0;
    }
    return lines;
  }

  int bytesPerLine() {
    return startOf(FEWEST_LINES + 1) / Math.max(1, linesIn(text));
  }

  /** Returns the place at which a line starts. Lines count from 1. */
  int startOf(int line) {
    int at = 0;
    for (int passed = 1; passed < line && at < text.length; at++) {
      passed += endsLine(text, at) ? 1 : 0;
    }
    return at;
  }
}
