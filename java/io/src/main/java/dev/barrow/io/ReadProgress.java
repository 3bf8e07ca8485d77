package dev.barrow.io;

import dev.barrow.ProgressListener;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes that any thread reads, and tells the listener on the calling thread. */
final class ReadProgress {
  private static final long NANOS_BETWEEN_REPORTS = 100_000_000;

  private final Thread caller = Thread.currentThread();
  private final ProgressListener listener;
  private final long total;
  private final AtomicLong done = new AtomicLong();
  private long lastReport = System.nanoTime();

  ReadProgress(ProgressListener listener, long total) {
    this.listener = listener;
    this.total = total;
  }

  /** Throws if the caller has been interrupted. */
  void add(long bytes) {
    long sum = done.addAndGet(bytes);
    if (caller.isInterrupted() || Thread.currentThread().isInterrupted()) {
      throw new CancellationException("reading was interrupted");
    }
    if (Thread.currentThread().equals(caller)
        && System.nanoTime() - lastReport > NANOS_BETWEEN_REPORTS) {
      lastReport = System.nanoTime();
      listener.advancedTo(total == 0 ? 0 : Math.min(0.99, (double) sum / (double) total));
    }
  }

  InputStream counting(InputStream raw) {
    return new FilterInputStream(raw) {
      @Override
      public int read(byte[] into, int begin, int most) throws IOException {
        int count = super.read(into, begin, most);
        add(Math.max(0, count));
        return count;
      }
    };
  }
}
