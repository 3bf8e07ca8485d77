package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import dev.barrow.spi.Backend;
import dev.barrow.spi.GpuBackend;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A back end's native handle, which lives until it is closed and its last call has ended. */
public final class OpenDevice {
  private static volatile @Nullable OpenDevice standard;

  private final Backend backend;
  private final long handle;
  private final String description;
  private final long memoryBudget;
  private final DeviceThreads javaThreads;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** The running calls, and one more until the device is closed. */
  private final AtomicInteger users = new AtomicInteger(1);

  public OpenDevice(Backend backend) {
    NativeLibrary.require();
    long[] opened = new long[1];
    long[] budget = new long[1];
    byte[] name = new byte[CpuNative.kMessageBytes];
    String kind = backend instanceof GpuBackend gpu ? gpu.name() : "cpu";
    try {
      Statuses.check(message -> backend.open(opened, budget, name, message));
    } catch (LinkageError e) {
      throw Failure.ofDevice("the native library for " + kind + " did not load: " + e);
    }
    this.backend = backend;
    this.handle = opened[0];
    this.description = kind + " (" + Statuses.text(name, 0) + ")";
    this.memoryBudget = budget[0];
    this.javaThreads = new DeviceThreads(threads());
  }

  /** Returns the default CPU device, which is never closed. */
  public static OpenDevice standard() {
    OpenDevice device = standard;
    return device != null ? device : openStandard();
  }

  private static synchronized OpenDevice openStandard() {
    if (standard == null) {
      standard = new OpenDevice(CpuBackend.withThreads(Runtime.getRuntime().availableProcessors()));
    }
    return standard;
  }

  /** Returns this device if it is a CPU and open, and otherwise the default one. */
  public OpenDevice orStandardCpu() {
    return isCpu() && !isClosed() ? this : standard();
  }

  public boolean isCpu() {
    return !(backend instanceof GpuBackend);
  }

  public OpenDevice requireCpu(String method) {
    if (!isCpu()) {
      throw new IllegalArgumentException(method + " runs only on the CPU, not on " + description);
    }
    return this;
  }

  Backend backend() {
    return backend;
  }

  public String description() {
    return description;
  }

  public long memoryBudget() {
    return memoryBudget;
  }

  public int threads() {
    return backend instanceof CpuBackend cpu ? cpu.threads() : 1;
  }

  /** On a closed device the calling thread does all the work. */
  public void forEach(int count, IntConsumer body) {
    javaThreads.forEach(count, body);
  }

  public void requireOpen() {
    if (isClosed()) {
      throw closedFailure();
    }
  }

  private static IllegalStateException closedFailure() {
    return new IllegalStateException("the device is closed");
  }

  public void close() {
    if (!closed.getAndSet(true)) {
      javaThreads.close();
      release();
    }
  }

  public boolean isClosed() {
    return closed.get();
  }

  /** On a GPU, adds a copy there that lasts while the result is reachable. */
  public HeldRows upload(HeldRows rows) {
    if (!(backend instanceof GpuBackend gpu) || rows.isOnDevice()) {
      return rows;
    }
    long[] address = new long[1];
    long device = acquire();
    try {
      NativeCall.runHere(
          (scratch, message) -> gpu.upload(device, rows.fields(scratch), address, message));
    } finally {
      release();
    }
    Object owner = new Object();
    Cleanup.after(
        owner,
        () -> {
          if (tryAcquire()) {
            gpu.free(handle, address[0]);
            release();
          }
        });
    return rows.withCopyAt(address[0], owner);
  }

  private boolean tryAcquire() {
    return !closed.get() && users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  long acquire() {
    if (!tryAcquire()) {
      throw closedFailure();
    }
    return handle;
  }

  void release() {
    if (users.decrementAndGet() == 0) {
      backend.close(handle);
    }
  }
}
