package dev.barrow.internal;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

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
    Thread caller = Thread.currentThread();
    int lanes = Math.min(count, device.threads());
    IntStream.range(0, lanes)
        .parallel()
        .forEach(
            lane -> {
              for (int i = lane; i < count && !caller.isInterrupted(); i += lanes) {
                body.accept(i);
              }
            });
    checkInterrupted();
  }

  public static void checkInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  public static CancellationException interrupted() {
    return new CancellationException("the calling thread was interrupted");
  }
}
