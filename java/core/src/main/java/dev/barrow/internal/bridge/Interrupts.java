package dev.barrow.internal.bridge;

import java.util.concurrent.CancellationException;

/** How a call ends when its thread is interrupted. The interrupt status stays set. */
public final class Interrupts {
  private Interrupts() {}

  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw cancellation();
    }
  }

  static CancellationException cancellation() {
    return new CancellationException("the calling thread was interrupted");
  }
}
