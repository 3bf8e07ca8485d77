package dev.barrow.cli;

import dev.barrow.ProgressListener;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Passes progress on, and says early in a long solve how long it will take. */
final class TimeEstimate implements ProgressListener {
  /** Before this, the time is mostly that of preparing the rows. */
  private static final double WARM_UP_SECONDS = 5;

  private static final double LONG_SECONDS = 30;

  /** A new estimate is worth a line once it is so many times the last. */
  private static final double REVISION = 3;

  private final ProgressListener next;
  private final LongSupplier nanoTime;
  private final String fasterWay;
  private final Consumer<String> notes;
  private final long start;
  private double saidSeconds;

  TimeEstimate(
      ProgressListener next, LongSupplier nanoTime, String fasterWay, Consumer<String> notes) {
    this.next = next;
    this.nanoTime = nanoTime;
    this.fasterWay = fasterWay;
    this.notes = notes;
    start = nanoTime.getAsLong();
  }

  @Override
  public void advancedTo(double fraction) {
    double elapsed = (nanoTime.getAsLong() - start) / 1e9;
    double total = elapsed / fraction;
    if (fraction > 0
        && elapsed >= WARM_UP_SECONDS
        && total - elapsed >= LONG_SECONDS
        && total > REVISION * saidSeconds) {
      String estimate = "this will take roughly " + inWords(total) + " in all.";
      notes.accept(saidSeconds == 0 ? estimate + " " + fasterWay : estimate);
      saidSeconds = total;
    }
    next.advancedTo(fraction);
  }

  private static String inWords(double seconds) {
    if (seconds < 90) {
      return 10 * Math.round(seconds / 10) + " seconds";
    }
    return seconds < 90 * 60
        ? Math.round(seconds / 60) + " minutes"
        : Math.round(seconds / 3600) + " hours";
  }
}
