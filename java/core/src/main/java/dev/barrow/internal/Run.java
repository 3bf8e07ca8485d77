package dev.barrow.internal;

import dev.barrow.internal.bridge.Caller;
import dev.barrow.internal.bridge.Interrupts;
import dev.barrow.internal.bridge.OpenDevice;
import dev.barrow.internal.bridge.Progress;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/** Where a computation runs, who hears of its progress, and what its randomness comes from. */
public record Run(OpenDevice device, Progress progress, long seed) implements Caller {
  public Run {
    Objects.requireNonNull(device, "device");
    Objects.requireNonNull(progress, "progress");
  }

  public Run on(OpenDevice other) {
    return new Run(other, progress, seed);
  }

  public Run withProgress(Progress other) {
    return new Run(device, other, seed);
  }

  public Run withSeed(long other) {
    return new Run(device, progress, other);
  }

  public Run step(double begin, double end) {
    return withProgress(progress.step(begin, end));
  }

  public Run quiet() {
    return withProgress(Progress.NONE);
  }

  /** For work that a result does on request, when its device may have been closed. */
  public Run afterwards() {
    return quiet().on(device.isClosed() ? OpenDevice.standard() : device);
  }

  /** Returns a run whose random numbers are independent of this one's. */
  public Run fork(long stream) {
    return withSeed(Seeds.random(seed, ~stream).nextLong());
  }

  public SplittableRandom random(long stream) {
    return Seeds.fast(seed, stream);
  }

  /**
   * Runs {@code body} for each number below {@code count}, on as many threads as the device has.
   */
  public void forEach(int count, IntConsumer body) {
    device.forEach(count, body);
  }

  public static void checkInterrupted() {
    Interrupts.check();
  }
}
