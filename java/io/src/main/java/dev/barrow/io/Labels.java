package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Distinct strings of bytes, packed in one array. Their codes count up from 0. */
final class Labels {
  /**
   * With a fixed hash, some files would make every label collide. The codes do not depend on it.
   */
  private static final long MULTIPLIER = ThreadLocalRandom.current().nextLong() | 1;

  private static final int MOST_LABELS = 1 << 28;

  private byte[] bytes;
  private int[] ends;
  private int size;

  /**
   * An open-addressed table of codes plus 1, at most half full. The bits that no code needs hold
   * those of the hash, so that a probe seldom has to fetch another label's bytes.
   */
  private int[] slots;

  Labels() {
    this(new byte[0], new int[0], new int[2]);
  }

  /** Starts with room for so many labels and bytes, as far as an array can give it. */
  Labels(long count, long byteCount) {
    this(
        new byte[(int) Math.min(Reading.MOST_ROWS, byteCount)],
        new int[(int) Math.min(MOST_LABELS, count)],
        new int[Integer.highestOneBit((int) Math.min(MOST_LABELS - 1, count) | 1) * 4]);
  }

  private Labels(byte[] bytes, int[] ends, int[] slots) {
    this.bytes = bytes;
    this.ends = ends;
    this.slots = slots;
  }

  /** Returns a label's code, which is a new one if it has none yet. */
  int add(byte[] text, int begin, int end) {
    int mask = slots.length - 1;
    int hash = hash(text, begin, end);
    int slot = hash & mask;
    for (int entry; (entry = slots[slot]) != 0; slot = (slot + 1) & mask) {
      if (((entry ^ hash) & ~mask) == 0 && matches((entry & mask) - 1, text, begin, end)) {
        return (entry & mask) - 1;
      }
    }
    slots[slot] = (hash & ~mask) | (size + 1);
    return append(text, begin, end);
  }

  int add(String label) {
    byte[] text = label.getBytes(UTF_8);
    return add(text, 0, text.length);
  }

  private boolean matches(int code, byte[] text, int begin, int end) {
    int at = begin(code);
    if (ends[code] - at != end - begin) {
      return false;
    }
    for (int i = begin; i < end; i++) {
      if (bytes[at++] != text[i]) {
        return false;
      }
    }
    return true;
  }

  private static int hash(byte[] text, int begin, int end) {
    long hash = 1;
    int i = begin;
    for (; i + Integer.BYTES <= end; i += Integer.BYTES) {
      int word = text[i] + (text[i + 1] << 8) + (text[i + 2] << 16) + (text[i + 3] << 24);
      hash = (hash + word) * MULTIPLIER;
    }
    for (; i < end; i++) {
      hash = (hash + text[i]) * MULTIPLIER;
    }
    return (int) (((hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L) >>> 32);
  }

  private int append(byte[] text, int begin, int end) {
    int at = begin(size);
    long needed = (long) at + end - begin;
    if (needed > Reading.MOST_ROWS || size >= MOST_LABELS) {
      throw new OutOfMemoryError("a column's distinct text is over the limit of 2 GiB");
    }
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(Reading.MOST_ROWS, needed * 3 / 2));
    }
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, 2 * size + 2);
    }
    System.arraycopy(text, begin, bytes, at, end - begin);
    ends[size++] = (int) needed;
    // A sparse table spares the few labels of most columns a second probe.
    if ((size < 256 ? 8 : 2) * size > slots.length) {
      rehash();
    }
    return size - 1;
  }

  private void rehash() {
    slots = new int[2 * slots.length];
    int mask = slots.length - 1;
    for (int code = 0; code < size; code++) {
      int hash = hash(bytes, begin(code), ends[code]);
      int slot = hash & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = (hash & ~mask) | (code + 1);
    }
  }

  /** Returns the labels in arrays of just their size, for reading only, and forgets them here. */
  Labels take() {
    Labels taken =
        new Labels(Arrays.copyOf(bytes, begin(size)), Arrays.copyOf(ends, size), new int[0]);
    taken.size = size;
    size = 0;
    Arrays.fill(slots, 0);
    return taken;
  }

  /** Returns the bytes of all labels, with no copy if they fill their array. */
  byte[] allBytes() {
    return bytes.length == begin(size) ? bytes : Arrays.copyOf(bytes, begin(size));
  }

  /** Returns where each label ends, with no copy if they fill their array. */
  int[] allEnds() {
    return ends.length == size ? ends : Arrays.copyOf(ends, size);
  }

  int size() {
    return size;
  }

  byte[] bytes() {
    return bytes;
  }

  int begin(int code) {
    return code == 0 ? 0 : ends[code - 1];
  }

  int end(int code) {
    return ends[code];
  }

  String text(int code) {
    return new String(bytes, begin(code), ends[code] - begin(code), UTF_8);
  }
}
