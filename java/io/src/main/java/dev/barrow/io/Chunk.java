package dev.barrow.io;

import java.util.Arrays;

/** Some consecutive cells of one column, each a {@link Tag} and its bits, packed tightly. */
final class Chunk {
  /** How many cells of each sort there are, and which numbers. */
  static final class Tally {
    long numbers;
    long labels;
    long times;
    long fractions;
    long floats;
    boolean exceedsInt;

    void add(Tally other) {
      numbers += other.numbers;
      labels += other.labels;
      times += other.times;
      fractions += other.fractions;
      floats += other.floats;
      exceedsInt |= other.exceedsInt;
    }

    private void add(int tag, int count) {
      numbers += Tag.isNumber(tag) ? count : 0;
      labels += tag == Tag.LABEL ? count : 0;
      times += tag == Tag.TIME ? count : 0;
      fractions += Tag.isNumber(tag) && !Tag.isWhole(tag) ? count : 0;
      floats += tag == Tag.FLOAT ? count : 0;
    }
  }

  final int size;
  final Labels labels;
  final Tally tally = new Tally();

  /** One for each cell, or a single one for all. */
  private final byte[] tags;

  /** The narrowest array of integers that holds them. */
  private final Object bits;

  Chunk(byte[] tags, long[] bits, int size, Labels labels) {
    this.size = size;
    this.labels = labels;
    // Each tag equals the next only if all are equal.
    boolean isUniform = size <= 1 || Arrays.equals(tags, 0, size - 1, tags, 1, size);
    this.tags = Arrays.copyOf(tags, isUniform ? 1 : size);
    if (isUniform) {
      tally.add(this.tags[0], size);
    } else {
      tallyEach();
    }
    long magnitudes = magnitudesOf(bits, size);
    // The least int stands for a missing value in a column.
    tally.exceedsInt = magnitudes >= Integer.MAX_VALUE;
    if (magnitudes <= Byte.MAX_VALUE) {
      this.bits = bytesOf(bits, size);
    } else if (magnitudes <= Short.MAX_VALUE) {
      this.bits = shortsOf(bits, size);
    } else {
      this.bits = magnitudes <= Integer.MAX_VALUE ? intsOf(bits, size) : Arrays.copyOf(bits, size);
    }
  }

  private void tallyEach() {
    int[] counts = new int[1 << Byte.SIZE];
    for (byte tag : tags) {
      counts[Byte.toUnsignedInt(tag)]++;
    }
    for (int tag = 0; tag < counts.length; tag++) {
      if (counts[tag] > 0) {
        tally.add((byte) tag, counts[tag]);
      }
    }
  }

  private static long magnitudesOf(long[] bits, int size) {
    long all = 0;
    for (int i = 0; i < size; i++) {
      all |= bits[i] ^ (bits[i] >> 63);
    }
    return all;
  }

  private static byte[] bytesOf(long[] bits, int size) {
    byte[] narrow = new byte[size];
    for (int i = 0; i < size; i++) {
      narrow[i] = (byte) bits[i];
    }
    return narrow;
  }

  private static short[] shortsOf(long[] bits, int size) {
    short[] narrow = new short[size];
    for (int i = 0; i < size; i++) {
      narrow[i] = (short) bits[i];
    }
    return narrow;
  }

  private static int[] intsOf(long[] bits, int size) {
    int[] narrow = new int[size];
    for (int i = 0; i < size; i++) {
      narrow[i] = (int) bits[i];
    }
    return narrow;
  }

  byte tag(int i) {
    return tags[tags.length == 1 ? 0 : i];
  }

  long bits(int i) {
    if (bits instanceof byte[] narrow) {
      return narrow[i];
    }
    if (bits instanceof short[] narrow) {
      return narrow[i];
    }
    return bits instanceof int[] narrow ? narrow[i] : ((long[]) bits)[i];
  }

  /** Copies the bits of all cells, which must fit an int. */
  void copyBits(int[] into, int at) {
    if (bits instanceof byte[] narrow) {
      widen(narrow, into, at);
    } else if (bits instanceof short[] narrow) {
      widen(narrow, into, at);
    } else {
      System.arraycopy((int[]) bits, 0, into, at, size);
    }
  }

  private static void widen(byte[] narrow, int[] into, int at) {
    for (int i = 0; i < narrow.length; i++) {
      into[at + i] = narrow[i];
    }
  }

  private static void widen(short[] narrow, int[] into, int at) {
    for (int i = 0; i < narrow.length; i++) {
      into[at + i] = narrow[i];
    }
  }

  /** Returns how many cells have each label. */
  int[] labelCounts() {
    int[] counts = new int[labels.size()];
    for (int i = 0; counts.length > 0 && i < size; i++) {
      if (tag(i) == Tag.LABEL) {
        counts[(int) bits(i)]++;
      }
    }
    return counts;
  }

  Chunk withoutLast() {
    ChunkBuilder shorter = new ChunkBuilder();
    for (int i = 0; i < size - 1; i++) {
      if (tag(i) == Tag.LABEL) {
        shorter.addLabel(labels, (int) bits(i));
      } else {
        shorter.add(tag(i), bits(i));
      }
    }
    return shorter.take();
  }
}
