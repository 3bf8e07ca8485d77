package dev.barrow.internal.bridge;

import dev.barrow.InsufficientMemoryException;
import dev.barrow.presets.cpu.CpuNative;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;

/** Memory that native code reads in place and the garbage collector frees. */
public final class NativeMemory {
  private static final long LEAST_PILE = 256 << 20;
  private static final long LEAST_COUNTED = 64 << 10;

  /** The bytes allocated since the last collection. The next one clears the witness. */
  private static long pile;

  private static WeakReference<Object> witness = new WeakReference<>(new Object());

  private NativeMemory() {}

  /**
   * Buffers put no pressure on the heap, so the JDK lets dead ones pile up to the heap's limit
   * before it collects them. Where the heap in use is small, an earlier collection costs less than
   * the fresh pages that it saves.
   */
  private static synchronized void collectIfDue(long bytes) {
    Runtime runtime = Runtime.getRuntime();
    boolean wasCollected = witness.refersTo(null);
    if (wasCollected || pile > LEAST_PILE + 4 * (runtime.totalMemory() - runtime.freeMemory())) {
      if (!wasCollected) {
        System.gc();
      }
      pile = 0;
      witness = new WeakReference<>(new Object());
    }
    pile += bytes;
  }

  public static ByteBuffer allocate(long count, int bytesEach) {
    long bytes = count * bytesEach;
    if (bytes > Integer.MAX_VALUE) {
      throw new InsufficientMemoryException(
          count + " numbers take " + bytes + " bytes of memory, and the limit is 2 GiB");
    }
    if (bytes >= LEAST_COUNTED) {
      collectIfDue(bytes);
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
