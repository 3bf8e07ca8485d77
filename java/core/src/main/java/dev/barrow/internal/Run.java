package dev.barrow.internal;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.internal.bridge.Inside;
import dev.barrow.internal.bridge.Interrupts;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/** Where a computation runs, who hears of its progress, and what its randomness comes from. */
public record Run(Device device, ProgressListener progress, long seed) {
  public Run {
    Objects.requireNonNull(device, "device");
    Objects.requireNonNull(progress, "progress");
  }

  public static Run standard() {
    return new Run(Device.cpu(), ProgressListener.NONE, 0);
  }

  public Run on(Device other) {
    return new Run(other, progress, seed);
  }

  public Run withProgress(ProgressListener other) {
    return new Run(device, other, seed);
  }

  public Run withSeed(long other) {
    return new Run(device, progress, other);
  }

  public Run step(double begin, double end) {
    return withProgress(progress.step(begin, end));
  }

  public Run quiet() {
    return withProgress(ProgressListener.NONE);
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
    Inside.of(device).forEach(count, body);
  }

  public static void checkInterrupted() {
    Interrupts.check();
  }
}
