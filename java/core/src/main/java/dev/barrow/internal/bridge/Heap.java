package dev.barrow.internal.bridge;

import java.util.function.Supplier;

/** Large Java arrays, which are refused with a message if they do not fit. */
public final class Heap {
  private Heap() {}

  public static <A> A allocate(Supplier<A> allocation) {
    try {
      return allocation.get();
    } catch (OutOfMemoryError _) {
      throw Failure.outOfMemory(
          "the Java heap has no memory left for the data or its results; raise -Xmx");
    }
  }

  /** Returns zeros, in an array small enough to cross into native code. */
  public static double[] doubles(long count) {
    requireCrossable(count, Double.BYTES);
    return allocate(() -> new double[(int) count]);
  }

  public static float[] floats(long count) {
    requireCrossable(count, Float.BYTES);
    return allocate(() -> new float[(int) count]);
  }

  /** Returns the bytes of so many numbers. One buffer has to address them. */
  static int requireCrossable(long count, int bytesEach) {
    long bytes = count * bytesEach;
    if (bytes > Integer.MAX_VALUE) {
      throw Failure.outOfMemory(
          count + " numbers take " + bytes + " bytes of memory, and the limit is 2 GiB");
    }
    return (int) bytes;
  }
}
