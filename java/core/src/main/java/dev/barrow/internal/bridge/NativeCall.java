package dev.barrow.internal.bridge;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.internal.Run;
import dev.barrow.presets.cpu.CpuNative;
import java.lang.ref.Reference;
import java.nio.LongBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.ToIntFunction;

/**
 * Makes native calls interruptible. A long one runs on another thread while the caller watches it
 * through two shared integers, so native code never calls Java.
 */
public final class NativeCall {
  /** A call on a device's handle, with the address of its control integers or 0. */
  public interface Body {
    void run(long device, long control);
  }

  /** A body that returns a status, which is thrown unless it is a success. */
  public interface Fallible {
    int run(long device, long control, byte[] message);
  }

  /** Some milliseconds of work, in arithmetic operations. */
  private static final double SHORT_WORK = 4e6;

  private static final long POLL_MILLIS = 100;

  private static final Executor RUNNERS =
      Executors.newCachedThreadPool(task -> DeviceThreads.daemon(task, "barrow-call"));

  private NativeCall() {}

  /** Keeps {@code inputs}, which own the memory that the call reads, reachable until it ends. */
  public static void run(
      Device device, ProgressListener progress, double work, Object inputs, Body body) {
    OpenDevice open = Inside.of(device);
    Run.checkInterrupted();
    long handle = open.acquire();
    try {
      if (work < SHORT_WORK) {
        body.run(handle, 0);
      } else {
        runWatched(handle, progress, body);
      }
    } finally {
      open.release();
      Reference.reachabilityFence(inputs);
    }
    progress.advancedTo(1);
  }

  public static void run(Run run, double work, Object inputs, Fallible call) {
    run(run.device(), run.progress(), work, inputs, checked(call));
  }

  static Body checked(Fallible call) {
    return (device, control) -> Statuses.check(message -> call.run(device, control, message));
  }

  /**
   * For a call that cannot stop, and touches only Java arrays. An interrupt leaves it to end
   * unobserved.
   */
  static void runDetached(double work, ToIntFunction<byte[]> call) {
    Run.checkInterrupted();
    if (work < SHORT_WORK) {
      Statuses.check(call);
      return;
    }
    CompletableFuture<Void> running =
        CompletableFuture.runAsync(() -> Statuses.check(call), RUNNERS);
    while (!finishes(running)) {
      Run.checkInterrupted();
    }
  }

  private static void runWatched(long handle, ProgressListener progress, Body body) {
    LongBuffer control = NativeMemory.allocate(CpuNative.kControlFields, Long.BYTES).asLongBuffer();
    long address = NativeMemory.addressOf(control);
    CompletableFuture<Void> call =
        CompletableFuture.runAsync(() -> body.run(handle, address), RUNNERS);
    try {
      long done = 0;
      while (!finishes(call)) {
        done = Math.max(done, control.get(CpuNative.kControlProgress));
        progress.advancedTo((double) done / CpuNative.kProgressComplete);
      }
    } finally {
      // Whatever ended the wait, the call must be over before its memory may go.
      control.put(CpuNative.kControlCancel, 1);
      call.exceptionally(failure -> null).join();
      Reference.reachabilityFence(control);
    }
  }

  private static boolean finishes(CompletableFuture<Void> call) {
    try {
      call.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Interrupts.cancellation();
    } catch (ExecutionException e) {
      throw SharedLoop.unchecked(e.getCause());
    }
  }
}
