package dev.barrow.internal;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** The CRC-32 that ends a stored file. */
public final class Checksum {
  private Checksum() {}

  public static int of(byte[] bytes, int length) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  /** Returns whether the last four bytes are the checksum of those before. */
  public static boolean endsRightly(byte[] bytes) {
    int length = bytes.length - Integer.BYTES;
    return length > 0 && ByteBuffer.wrap(bytes).getInt(length) == of(bytes, length);
  }
}
