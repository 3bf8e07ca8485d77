package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Numbers that native calls read: an application's direct buffer, in place, or a Java array through
 * a copy. A large array that call after call reads, such as a prepared reference, keeps its copy.
 * The array is as large as that copy, so the heap's own pressure has both collected in time.
 */
public final class HostArray {
  /** A solve and its gradient are two calls, after which most samples are dropped. */
  private static final int CALLS_BEFORE_KEEPING = 2;

  /** Less than this is copied in a few microseconds. */
  private static final int LEAST_KEPT_BYTES = 64 << 10;

  /** Beyond this total, arrays are copied for each call, however late the collector is. */
  private static final long MOST_KEPT_BYTES = Runtime.getRuntime().maxMemory() / 2;

  private static final AtomicLong KEPT_BYTES = new AtomicLong();

  private final Buffer buffer;
  private int calls;
  private long address;

  /**
   * The buffer holds doubles, floats or integers, which must not change once a call has read them,
   * unless it is direct.
   */
  HostArray(Buffer buffer) {
    this.buffer = buffer;
    if (buffer.isDirect()) {
      NativeLibrary.require();
      address = CpuNative.addressOf(buffer);
    }
  }

  /** For an array that exists only to be read many times. */
  static HostArray reused(Buffer buffer) {
    HostArray array = new HostArray(buffer);
    array.calls = CALLS_BEFORE_KEEPING;
    return array;
  }

  Buffer buffer() {
    return buffer;
  }

  long bytes() {
    return (long) buffer.limit() * (buffer instanceof DoubleBuffer ? Double.BYTES : Float.BYTES);
  }

  /** Counts a call, and returns an address that is valid while this is reachable, or 0. */
  synchronized long lastingAddress() {
    if (address == 0 && bytes() >= LEAST_KEPT_BYTES) {
      if (calls < CALLS_BEFORE_KEEPING) {
        calls++;
      } else if (KEPT_BYTES.get() + bytes() <= MOST_KEPT_BYTES) {
        address = keepCopy();
      }
    }
    return address;
  }

  private long keepCopy() {
    NativeBlock block = new NativeBlock((int) bytes());
    KEPT_BYTES.addAndGet(block.capacity());
    Cleanup.after(
        this,
        () -> {
          KEPT_BYTES.addAndGet(-block.capacity());
          block.free();
        });
    return block.region(0, (int) bytes()).fillFrom(buffer).address();
  }
}
