package dev.barrow.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.internal.bridge.Failure;
import dev.barrow.internal.bridge.Heap;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the big-endian fields of docs/formats.md, which {@link ByteReader} reads. */
public final class ByteWriter {
  private static final int MOST_BYTES = Integer.MAX_VALUE - (1 << 20);

  private ByteBuffer bytes = ByteBuffer.allocate(1 << 10);

  /** Returns the buffer, into which the caller may put so many more bytes. */
  public ByteBuffer room(long more) {
    long needed = bytes.position() + more;
    if (needed > MOST_BYTES) {
      throw Failure.outOfMemory("at most 2 GiB can be stored; use fewer rows");
    }
    if (needed > bytes.capacity()) {
      int capacity = (int) Math.min(MOST_BYTES, needed + needed / 2);
      bytes = ByteBuffer.wrap(Heap.allocate(() -> new byte[capacity])).put(bytes.flip());
    }
    return bytes;
  }

  public ByteWriter int8(int value) {
    room(1).put((byte) value);
    return this;
  }

  public ByteWriter flag(boolean value) {
    return int8(value ? 1 : 0);
  }

  public ByteWriter int32(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  public ByteWriter int64(long value) {
    room(Long.BYTES).putLong(value);
    return this;
  }

  public ByteWriter float64(double value) {
    return int64(Double.doubleToLongBits(value));
  }

  /** Writes bytes without their number. */
  public ByteWriter raw(byte[] content) {
    room(content.length).put(content);
    return this;
  }

  public ByteWriter text(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return int32(utf8.length).raw(utf8);
  }

  public <T> ByteWriter list(Collection<T> items, Consumer<T> writer) {
    int32(items.size());
    items.forEach(writer);
    return this;
  }

  public ByteWriter texts(Collection<String> texts) {
    return list(texts, this::text);
  }

  public <T> ByteWriter optional(@Nullable T item, Consumer<T> writer) {
    flag(item != null);
    if (item != null) {
      writer.accept(item);
    }
    return this;
  }

  /** Writes the checksum of all that came before. */
  public ByteWriter checksum() {
    return int32(Checksum.of(bytes.array(), bytes.position()));
  }

  public byte[] toArray() {
    return Heap.allocate(() -> Arrays.copyOf(bytes.array(), bytes.position()));
  }
}
