package dev.barrow.internal.bridge;

import dev.barrow.InsufficientMemoryException;
import dev.barrow.presets.cpu.CpuNative;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;

/** Memory that native code reads in place and the garbage collector frees. */
public final class NativeMemory {
  private NativeMemory() {}

  public static ByteBuffer allocate(long count, int bytesEach) {
    long bytes = count * bytesEach;
    if (bytes > Integer.MAX_VALUE) {
      throw new InsufficientMemoryException(
          count + " numbers take " + bytes + " bytes of memory, and the limit is 2 GiB");
    }
    try {
      return ByteBuffer.allocateDirect((int) bytes).order(ByteOrder.nativeOrder());
    } catch (OutOfMemoryError e) {
      throw new InsufficientMemoryException(
          "no direct memory is left for " + bytes + " bytes; raise -XX:MaxDirectMemorySize");
    }
  }

  public static DoubleBuffer doubles(long count) {
    return allocate(count, Double.BYTES).asDoubleBuffer();
  }

  /** The address stays valid only while the buffer is reachable. */
  public static long addressOf(Buffer buffer) {
    NativeLibrary.require();
    return CpuNative.addressOf(buffer);
  }
}
