package dev.barrow;

import com.sun.management.OperatingSystemMXBean;
import dev.barrow.presets.cpu.CpuNative;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Where computations run: some threads, and a budget of native memory. Any number of Java threads
 * may share one.
 */
public final class Device implements AutoCloseable {
  private static volatile @Nullable Device defaultDevice;

  private final long handle;
  private final String description;
  private final long memoryBudget;
  private final boolean shared;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** The running calls, and one more until the device is closed. */
  private final AtomicInteger users = new AtomicInteger(1);

  private Device(int threads, long memoryBudget, boolean shared) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, but is " + threads);
    }
    if (memoryBudget < 1) {
      throw new IllegalArgumentException("the memory budget must be positive: " + memoryBudget);
    }
    this.description = "cpu (" + NativeLibrary.simd() + ")";
    this.handle = CpuNative.openCpu(threads, memoryBudget);
    if (handle == 0) {
      throw new InsufficientMemoryException("no native memory is left for a device");
    }
    this.memoryBudget = memoryBudget;
    this.shared = shared;
  }

  /**
   * Returns the default device, which has all the processors and half the memory that the machine
   * or container allows. Closing it does nothing.
   */
  public static Device cpu() {
    Device device = defaultDevice;
    return device != null ? device : openDefault();
  }

  private static synchronized Device openDefault() {
    if (defaultDevice == null) {
      defaultDevice = new Device(Runtime.getRuntime().availableProcessors(), halfOfMemory(), true);
    }
    return defaultDevice;
  }

  /** Opens a CPU device that uses at most so many threads, with the default memory budget. */
  public static Device openCpu(int threads) {
    return openCpu(threads, halfOfMemory());
  }

  /**
   * Opens a CPU device. A problem that needs more than {@code memoryBytes} is refused, and calls
   * that need more together take turns.
   */
  public static Device openCpu(int threads, long memoryBytes) {
    return new Device(threads, memoryBytes, false);
  }

  private static long halfOfMemory() {
    return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
            .getTotalMemorySize()
        / 2;
  }

  /** Returns the bytes of native memory that running calls may hold together. */
  public long memoryBudget() {
    return memoryBudget;
  }

  /** Refuses new calls, and frees the device when the running ones have ended. */
  @Override
  public void close() {
    if (!shared && !closed.getAndSet(true)) {
      release();
    }
  }

  @Override
  public String toString() {
    return description;
  }

  long acquire() {
    if (closed.get() || users.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
      throw new IllegalStateException("the device is closed");
    }
    return handle;
  }

  void release() {
    if (users.decrementAndGet() == 0) {
      CpuNative.closeCpu(handle);
    }
  }
}
