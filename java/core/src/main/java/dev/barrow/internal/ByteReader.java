package dev.barrow.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link ByteWriter} wrote. No count is believed beyond the bytes that are left, and
 * running out of them throws {@link BufferUnderflowException}.
 */
public final class ByteReader {
  private final ByteBuffer bytes;

  public ByteReader(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  /** Returns the next bytes as a buffer of their own, and passes over them. */
  public ByteBuffer take(long count) {
    if (count < 0 || count > bytes.remaining()) {
      throw new BufferUnderflowException();
    }
    ByteBuffer taken = bytes.slice(bytes.position(), (int) count);
    bytes.position(bytes.position() + (int) count);
    return taken;
  }

  public ByteBuffer rest() {
    return take(bytes.remaining());
  }

  public int int8() {
    return bytes.get();
  }

  public boolean flag() {
    return int8() != 0;
  }

  public int int32() {
    return bytes.getInt();
  }

  public long int64() {
    return bytes.getLong();
  }

  public double float64() {
    return bytes.getDouble();
  }

  public String text() {
    return UTF_8.decode(take(int32())).toString();
  }

  public <T> List<T> list(Supplier<T> reader) {
    int count = int32();
    if (count < 0 || count > bytes.remaining()) {
      throw new BufferUnderflowException();
    }
    List<T> items = new ArrayList<>(count);
    while (items.size() < count) {
      items.add(reader.get());
    }
    return List.copyOf(items);
  }

  public List<String> texts() {
    return list(this::text);
  }

  public <T> @Nullable T optional(Supplier<T> reader) {
    return flag() ? reader.get() : null;
  }
}
