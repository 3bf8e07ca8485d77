package dev.barrow;

import dev.barrow.internal.bridge.CpuBackend;
import dev.barrow.internal.bridge.OpenDevice;
import dev.barrow.spi.Backend;
import dev.barrow.spi.GpuBackend;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where computations run: a number of CPU threads or a GPU, with a budget of native memory. Any
 * number of Java threads may share a device. Pass one to a method such as {@link Distance#on}, and
 * close it when it is no longer needed.
 */
public final class Device implements AutoCloseable {
  static {
    PublicExceptions.install();
  }

  private static volatile @Nullable Device defaultDevice;

  private final OpenDevice inside;
  private final boolean shared;

  private Device(OpenDevice inside, boolean shared) {
    this.inside = inside;
    this.shared = shared;
  }

  /** A view of a device that another object closes. */
  Device(OpenDevice inside) {
    this(inside, true);
  }

  OpenDevice opened() {
    return inside;
  }

  /**
   * {@return the default device} It has all the processors, and half the memory that the machine or
   * container allows. Closing it does nothing.
   *
   * @throws DeviceException if the native library cannot be loaded
   */
  public static Device cpu() {
    Device device = defaultDevice;
    return device != null ? device : openDefault();
  }

  private static synchronized Device openDefault() {
    if (defaultDevice == null) {
      defaultDevice = new Device(OpenDevice.standard());
    }
    return defaultDevice;
  }

  /**
   * {@return a new CPU device that uses at most this many threads} Its budget is half the memory
   * that the machine or container allows.
   *
   * @throws IllegalArgumentException if {@code threads} is below 1
   */
  public static Device openCpu(int threads) {
    return open(CpuBackend.withThreads(threads));
  }

  /**
   * {@return a new CPU device with limits on its threads and its native memory} A problem that
   * needs more than {@code memoryBytes} throws {@link InsufficientMemoryException}, and calls that
   * together need more wait for each other.
   *
   * @throws IllegalArgumentException if either limit is below 1
   */
  public static Device openCpu(int threads, long memoryBytes) {
    return open(new CpuBackend(threads, memoryBytes));
  }

  /**
   * {@return the device with this name}
   *
   * @param name "cpu" for the default device, or a GPU such as "cuda" or "cuda:1", in any case
   * @throws DeviceException if the name is unknown, or that GPU or its module is missing. There is
   *     no fallback to the CPU.
   */
  public static Device open(String name) {
    Matcher parts =
        Pattern.compile("([a-z]+)(?::(\\d{1,4}))?").matcher(name.toLowerCase(Locale.ROOT));
    if (name.equalsIgnoreCase("cpu")) {
      return cpu();
    }
    if (parts.matches()) {
      for (GpuBackend gpu : ServiceLoader.load(GpuBackend.class)) {
        if (gpu.name().equals(parts.group(1))) {
          return open(
              gpu.withOrdinal(parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2))));
        }
      }
    }
    throw new DeviceException(
        "there is no device '" + name + "': there is cpu and, with the barrow-cuda module, cuda");
  }

  /**
   * {@return a new device of a back end} This is for those who implement a back end, and
   * applications use the other factories.
   *
   * @throws DeviceException if the back end cannot open its device
   */
  public static Device open(Backend backend) {
    return new Device(new OpenDevice(backend), false);
  }

  /** {@return the bytes of native memory that all running calls may hold together} */
  public long memoryBudget() {
    return inside.memoryBudget();
  }

  /**
   * Frees the device once its running calls have ended. Later calls throw {@link
   * IllegalStateException}.
   */
  @Override
  public void close() {
    if (!shared) {
      inside.close();
    }
  }

  @Override
  public String toString() {
    return inside.description();
  }

  /** Returns the sample with a copy on this GPU, which lasts while the result is reachable. */
  Sample hold(Sample sample) {
    return new Sample(inside.upload(sample.rows()));
  }

  /** {@return the largest number of CPU threads that a call uses, which is 1 for a GPU} */
  public int threads() {
    return inside.threads();
  }

  /**
   * Runs {@code body} for each index from 0 to {@code count} − 1, on the calling thread and this
   * device's own, at most {@link #threads} at once. Each free thread takes the next index, so one
   * index should be worth some microseconds. Calls may be nested. When this returns or throws, no
   * body is running, and what the bodies wrote is visible.
   *
   * <p>Once a body throws, no more indices are begun, and the failure of the lowest index is
   * rethrown.
   *
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted. The
   *     running bodies are interrupted too, and the caller's interrupt status stays set.
   * @throws IllegalArgumentException if the count is negative
   * @throws IllegalStateException if the device is closed
   */
  public void forEach(int count, IntConsumer body) {
    if (count < 0) {
      throw new IllegalArgumentException("the count must not be negative, but is " + count);
    }
    inside.requireOpen();
    inside.forEach(count, body);
  }

  /** {@return whether this is a CPU and not a GPU} */
  public boolean isCpu() {
    return inside.isCpu();
  }
}
