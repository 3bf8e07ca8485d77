package dev.barrow;

/** Thins out the reports of thousands of short solves to the pace that a listener expects. */
final class PacedProgress implements ProgressListener {
  private static final long INTERVAL_NANOS = 50_000_000;

  private final ProgressListener listener;
  private long lastNanos = System.nanoTime() - INTERVAL_NANOS;

  PacedProgress(ProgressListener listener) {
    this.listener = listener;
  }

  @Override
  public void advancedTo(double fraction) {
    long now = System.nanoTime();
    if (fraction >= 1 || now - lastNanos >= INTERVAL_NANOS) {
      lastNanos = now;
      listener.advancedTo(fraction);
    }
  }
}
