package dev.barrow.io;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Decodes Parquet's hybrid of run lengths and packed bits, in which levels and dictionary indices
 * are stored. It fills arrays, where Apache's decoder takes several calls for each value.
 */
final class PackedRuns {
  private final ByteBuffer bytes;
  private final int bitWidth;
  private long left;
  private boolean isPacked;

  /** The value of a repeated run, or the unread bits of a packed one. */
  private long pending;

  private int pendingBits;

  PackedRuns(ByteBuffer bytes, int bitWidth) {
    if (bitWidth < 0 || bitWidth > Integer.SIZE) {
      throw new IllegalArgumentException("a page is damaged");
    }
    this.bytes = bytes;
    this.bitWidth = bitWidth;
  }

  /** Decodes the next values into the start of an array. */
  void read(int[] into, int count) {
    for (int at = 0; at < count; ) {
      while (left == 0) {
        startRun();
      }
      int end = at + (int) Math.min(left, count - at);
      if (isPacked) {
        unpack(into, at, end);
      } else {
        Arrays.fill(into, at, end, (int) pending);
      }
      left -= end - at;
      at = end;
    }
  }

  private void startRun() {
    long header = 0;
    for (int shift = 0, next = -1; next < 0 && shift < Integer.SIZE; shift += 7) {
      next = bytes.get();
      header |= (next & 0x7fL) << shift;
    }
    isPacked = (header & 1) == 1;
    left = (header >> 1) * (isPacked ? Byte.SIZE : 1);
    pending = 0;
    pendingBits = 0;
    for (int shift = 0; !isPacked && shift < bitWidth; shift += Byte.SIZE) {
      pending |= Byte.toUnsignedLong(bytes.get()) << shift;
    }
  }

  private void unpack(int[] into, int begin, int end) {
    long bits = pending;
    int count = pendingBits;
    long mask = (1L << bitWidth) - 1;
    for (int i = begin; i < end; i++) {
      for (; count < bitWidth; count += Byte.SIZE) {
        bits |= Byte.toUnsignedLong(bytes.get()) << count;
      }
      into[i] = (int) (bits & mask);
      bits >>>= bitWidth;
      count -= bitWidth;
    }
    pending = bits;
    pendingBits = count;
  }
}
