package dev.barrow.io;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Inflates every member of a gzip stream. The JDK's stream takes a damaged member for the end.
 * Unlike Java 25, Java 27 also looks for another only if bytes are available at once (JDK-8385924).
 */
final class Gzip extends GZIPInputStream {
  static final String MAGIC = "\u001f\u008b";

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int TRAILER_BYTES = 8;

  Gzip(InputStream packed) throws IOException {
    super(
        new FilterInputStream(packed) {
          @Override
          public int available() {
            return 1;
          }
        },
        BUFFER_BYTES);
  }

  @Override
  public int read(byte[] into, int begin, int most) throws IOException {
    int count = super.read(into, begin, most);
    if (count < 0) {
      for (int at = len - inf.getRemaining() + TRAILER_BYTES; at < len; at++) {
        requirePadding(buf[at]);
      }
      for (int next = in.read(); next >= 0; next = in.read()) {
        requirePadding(next);
      }
    }
    return count;
  }

  private static void requirePadding(int value) throws ZipException {
    if (value != 0) {
      throw new ZipException("the gzip data is damaged: other bytes follow its last whole member");
    }
  }
}
