package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.nio.LongBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;

/**
 * Makes native calls interruptible. A long one runs on another thread while the caller watches it
 * through two shared integers, so native code never calls Java.
 */
final class NativeCall {
  /** A call on a device's handle, with the address of its control integers or 0. */
  interface Body {
    void run(long device, long control, Scratch scratch);
  }

  /** A body that returns a status, which is thrown unless it is a success. */
  interface Fallible {
    int run(long device, long control, Scratch scratch, byte[] message);
  }

  /** Some milliseconds of work, in arithmetic operations. */
  private static final double SHORT_WORK = 4e6;

  private static final long POLL_MILLIS = 100;

  private static final Executor RUNNERS =
      Executors.newCachedThreadPool(task -> DeviceThreads.daemon(task, "barrow-call"));

  private NativeCall() {}

  /** For a call that writes a status for each problem. */
  static void runBatch(Caller caller, double work, Body body) {
    OpenDevice device = caller.device();
    Interrupts.check();
    long handle = device.acquire();
    try (Scratch scratch = new Scratch()) {
      if (work < SHORT_WORK) {
        body.run(handle, 0, scratch);
      } else {
        runWatched(handle, caller.progress(), scratch, body);
      }
      scratch.copyBack();
    } finally {
      device.release();
    }
    caller.progress().advancedTo(1);
  }

  static void run(Caller caller, double work, Fallible call) {
    runBatch(
        caller,
        work,
        (device, control, scratch) ->
            Statuses.check(message -> call.run(device, control, scratch, message)));
  }

  /** For a short call that takes no control integers, and returns a status. */
  static void runHere(ToIntBiFunction<Scratch, byte[]> call) {
    try (Scratch scratch = new Scratch()) {
      Statuses.check(message -> call.applyAsInt(scratch, message));
    }
  }

  /**
   * For a call that cannot stop, and touches only Java arrays. An interrupt leaves it to end
   * unobserved.
   */
  static void runDetached(double work, ToIntFunction<byte[]> call) {
    NativeLibrary.require();
    Interrupts.check();
    if (work < SHORT_WORK) {
      Statuses.check(call);
      return;
    }
    CompletableFuture<Void> running =
        CompletableFuture.runAsync(() -> Statuses.check(call), RUNNERS);
    while (!finishes(running)) {
      Interrupts.check();
    }
  }

  private static void runWatched(long handle, Progress progress, Scratch scratch, Body body) {
    Region shared = scratch.take(CpuNative.kControlFields, Long.BYTES);
    LongBuffer control = shared.bytes().asLongBuffer().put(0, new long[CpuNative.kControlFields]);
    CompletableFuture<Void> call =
        CompletableFuture.runAsync(() -> body.run(handle, shared.address(), scratch), RUNNERS);
    try {
      long done = 0;
      while (!finishes(call)) {
        done = Math.max(done, control.get(CpuNative.kControlProgress));
        progress.advancedTo((double) done / CpuNative.kProgressComplete);
      }
    } finally {
      // Whatever ended the wait, the call must be over before its memory may go.
      control.put(CpuNative.kControlCancel, 1);
      call.exceptionally(_ -> null).join();
    }
  }

  private static boolean finishes(CompletableFuture<Void> call) {
    try {
      call.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException _) {
      return false;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw Interrupts.cancellation();
    } catch (ExecutionException e) {
      throw SharedLoop.unchecked(e.getCause());
    }
  }
}
