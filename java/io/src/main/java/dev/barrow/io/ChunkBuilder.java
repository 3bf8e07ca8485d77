package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Collects a column's cells, one chunk after another, in arrays that it reuses. */
final class ChunkBuilder {
  /** So many cells fit in a core's cache while they are collected. */
  static final int CELLS_PER_CHUNK = 1 << 13;

  private final Labels labels = new Labels();
  private byte[] tags = new byte[4];
  private long[] bits = new long[4];
  private int size;

  int size() {
    return size;
  }

  boolean isFull() {
    return size >= CELLS_PER_CHUNK;
  }

  void add(byte tag, long value) {
    if (size == tags.length) {
      grow();
    }
    tags[size] = tag;
    bits[size++] = value;
  }

  private void grow() {
    tags = Arrays.copyOf(tags, 2 * size);
    bits = Arrays.copyOf(bits, 2 * size);
  }

  void addMissing() {
    add(Tag.MISSING, 0);
  }

  void addDouble(double value) {
    if (Double.isNaN(value)) {
      addMissing();
    } else {
      add(Tag.DOUBLE, Double.doubleToRawLongBits(value));
    }
  }

  /** Empty text is missing. */
  void addLabel(byte[] text, int begin, int end) {
    if (begin == end) {
      addMissing();
    } else {
      add(Tag.LABEL, labels.add(text, begin, end));
    }
  }

  void addLabel(Labels others, int code) {
    addLabel(others.bytes(), others.begin(code), others.end(code));
  }

  void addLabel(String label) {
    byte[] text = label.getBytes(UTF_8);
    addLabel(text, 0, text.length);
  }

  void replaceByLabel(int row, byte[] text, int begin, int end) {
    tags[row] = Tag.LABEL;
    bits[row] = labels.add(text, begin, end);
  }

  /** Returns the cells so far, and starts afresh. */
  Chunk take() {
    Chunk chunk = new Chunk(tags, bits, size, labels.take());
    size = 0;
    return chunk;
  }
}
