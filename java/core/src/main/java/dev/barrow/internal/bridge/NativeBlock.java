package dev.barrow.internal.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.javacpp.Pointer;

/**
 * Native memory that its holder frees. Direct buffers and JavaCPP's owning pointers wait for the
 * garbage collector instead, and force a collection when too many have piled up.
 */
final class NativeBlock {
  private final Pointer pointer;
  private final ByteBuffer bytes;

  NativeBlock(int capacity) {
    NativeLibrary.require();
    pointer = Pointer.malloc(capacity);
    if (Pointer.isNull(pointer)) {
      throw Failure.outOfMemory("no native memory is left for " + capacity + " bytes");
    }
    bytes = pointer.capacity(capacity).asByteBuffer();
  }

  int capacity() {
    return bytes.capacity();
  }

  Region region(int offset, int length) {
    return new Region(
        pointer.address() + offset, bytes.slice(offset, length).order(ByteOrder.nativeOrder()));
  }

  void free() {
    Pointer.free(pointer);
  }
}
