package dev.barrow.io;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Cuts a stream of delimited text between records, so that threads can split the blocks apart. */
final class Blocks {
  /** One thread's text. It has room for one more byte than its length. */
  static final class Block {
    byte[] text = new byte[0];
    int length;
    int number;

    /** Whether it was cut short because no record ends in it. */
    boolean isOverlong;
  }

  /** A longer record is far more likely an unclosed quote, or no table at all. */
  static final int LONGEST_RECORD = 16 << 20;

  /** Loaded only for a file of several blocks, since a first use takes some milliseconds. */
  private static final class Words {
    static final VarHandle LONGS =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  }

  private final InputStream in;
  private final byte separator;
  private final int blockBytes;
  private byte[] rest = new byte[0];
  private int count;
  private boolean hasEnded;

  /** The places of the opening and closing quotes in the block that is being cut. */
  private int[] quotes = new int[16];

  Blocks(InputStream in, char separator, int blockBytes) {
    this.in = in;
    this.separator = (byte) separator;
    this.blockBytes = blockBytes;
  }

  /** Hands out no more blocks. */
  synchronized void stop() {
    hasEnded = true;
  }

  /** Fills a block with the next whole records, and returns whether there were any. */
  synchronized boolean fill(Block block) throws IOException {
    if (hasEnded) {
      return false;
    }
    block.number = count++;
    int length = rest.length;
    int cut = 0;
    for (int size = Math.max(blockBytes, 2 * length); cut == 0; size *= 2) {
      if (block.text.length <= size) {
        block.text = Arrays.copyOf(block.text, size + 1);
      }
      System.arraycopy(rest, 0, block.text, 0, rest.length);
      length += in.readNBytes(block.text, length, size - length);
      hasEnded = length < size;
      cut = hasEnded ? length : lastRecordEnd(block.text, length);
      block.isOverlong = cut == 0 && size >= LONGEST_RECORD;
      if (hasEnded || block.isOverlong) {
        hasEnded = true;
        cut = length;
        break;
      }
    }
    rest = Arrays.copyOfRange(block.text, cut, length);
    block.length = cut;
    return true;
  }

  /** Returns the place after the last line break outside quotes, or 0. */
  private int lastRecordEnd(byte[] text, int length) {
    int known = findQuotes(text, length);
    for (int at = length - 1; at >= 0; at--) {
      if (known > 0 && at <= quotes[known - 1]) {
        known -= 2;
        at = quotes[known];
      } else if (text[at] == '\n' || (text[at] == '\r' && at + 1 < length)) {
        return at + 1;
      }
    }
    return 0;
  }

  /** Follows {@link Splitter}: a quote opens only at the start of a field. */
  private int findQuotes(byte[] text, int length) {
    int known = 0;
    for (int at = nextQuote(text, 0, length); at < length; at = nextQuote(text, at + 1, length)) {
      if (startsField(text, at)) {
        if (known == quotes.length) {
          quotes = Arrays.copyOf(quotes, 2 * known);
        }
        quotes[known++] = at;
        at = nextQuote(text, at + 1, length);
        while (at + 1 < length && text[at + 1] == '"') {
          at = nextQuote(text, at + 2, length);
        }
        quotes[known++] = at;
      }
    }
    return known;
  }

  private boolean startsField(byte[] text, int place) {
    int at = place - 1;
    while (at >= 0 && Splitter.isPadding(text[at], separator)) {
      at--;
    }
    return at < 0
        || text[at] == separator
        || text[at] == '\n'
        || text[at] == '\r'
        || text[at] == '\t';
  }

  /** Tests eight bytes at once, since all threads wait for this one. */
  private static int nextQuote(byte[] text, int from, int length) {
    int at = from;
    for (; at + Long.BYTES <= length; at += Long.BYTES) {
      long others = (long) Words.LONGS.get(text, at) ^ 0x2222222222222222L;
      long found = (others - 0x0101010101010101L) & ~others & 0x8080808080808080L;
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    while (at < length && text[at] != '"') {
      at++;
    }
    return at;
  }
}
