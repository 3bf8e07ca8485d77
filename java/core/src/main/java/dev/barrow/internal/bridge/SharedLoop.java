package dev.barrow.internal.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A loop whose indices go, in rising order, to whichever thread is free. Its caller waits only for
 * helpers that have begun, never for queued ones, so nested loops cannot deadlock.
 */
final class SharedLoop {
  private final int count;
  private final IntConsumer body;
  private final Thread caller = Thread.currentThread();
  private final AtomicLong next = new AtomicLong();
  private final List<Thread> helpers = new ArrayList<>();
  private @Nullable Throwable failure;
  private long failedIndex = Long.MAX_VALUE;

  SharedLoop(int count, IntConsumer body) {
    this.count = count;
    this.body = body;
  }

  void work() {
    for (long index; !caller.isInterrupted() && (index = next.getAndIncrement()) < count; ) {
      try {
        body.accept((int) index);
      } catch (Throwable e) {
        fail(index, e);
      }
    }
  }

  /** All lower indices have been handed out, so the lowest failure is that of a plain loop. */
  private synchronized void fail(long index, Throwable cause) {
    next.set(count);
    if (index < failedIndex) {
      failedIndex = index;
      failure = cause;
    }
  }

  void help() {
    synchronized (this) {
      helpers.add(Thread.currentThread());
    }
    try {
      work();
    } finally {
      synchronized (this) {
        helpers.remove(Thread.currentThread());
        notifyAll();
      }
    }
  }

  /** Waits until no body runs, and passes the caller's interrupt on to those that do. */
  synchronized void finish() {
    next.set(count);
    boolean wasInterrupted = false;
    while (!helpers.isEmpty()) {
      try {
        wait();
      } catch (InterruptedException _) {
        wasInterrupted = true;
        helpers.forEach(Thread::interrupt);
      }
    }
    if (wasInterrupted) {
      caller.interrupt();
    }
  }

  synchronized void rethrowFailure() {
    if (failure != null) {
      throw unchecked(failure);
    }
  }

  /** Prepares another thread's failure for throwing. An error is thrown at once. */
  static RuntimeException unchecked(@Nullable Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
  }
}
