package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** Text in UTF-16 or UTF-32, as a stream of UTF-8. */
final class Utf8 extends InputStream {
  private final Reader text;
  private final char[] characters = new char[1 << 13];
  private ByteBuffer bytes = ByteBuffer.allocate(0);

  private Utf8(InputStream in, Charset charset) {
    text = new InputStreamReader(in, charset);
  }

  /** Follows and drops a byte-order mark. {@code start} has a character for each first byte. */
  static InputStream of(InputStream in, String start) throws IOException {
    if (start.startsWith("\u00ff\u00fe\0\0") || start.startsWith("\0\0\u00fe\u00ff")) {
      return new Utf8(in, Charset.forName("UTF-32"));
    }
    if (start.startsWith("\u00ff\u00fe") || start.startsWith("\u00fe\u00ff")) {
      return new Utf8(in, UTF_16);
    }
    if (start.startsWith("\u00ef\u00bb\u00bf")) {
      in.skipNBytes(3);
    }
    return in;
  }

  private boolean fill() throws IOException {
    if (!bytes.hasRemaining()) {
      int count = text.read(characters, 0, characters.length - 1);
      if (count > 0 && Character.isHighSurrogate(characters[count - 1])) {
        count += Math.max(0, text.read(characters, count, 1));
      }
      bytes = UTF_8.encode(CharBuffer.wrap(characters, 0, Math.max(0, count)));
    }
    return bytes.hasRemaining();
  }

  @Override
  public int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(bytes.get()) : -1;
  }

  @Override
  public int read(byte[] into, int begin, int most) throws IOException {
    if (most > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(most, bytes.remaining());
    bytes.get(into, begin, count);
    return count;
  }
}
