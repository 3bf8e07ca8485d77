package dev.barrow.internal;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/** Parallel loops that report their progress. */
public final class Loops {
  private Loops() {}

  /** Returns each index's result. The calling thread reports after each that it computes. */
  public static <R> List<R> map(Run run, int count, IntFunction<R> body) {
    @SuppressWarnings("unchecked")
    R[] results = (R[]) new Object[count];
    Thread caller = Thread.currentThread();
    AtomicInteger finished = new AtomicInteger();
    run.forEach(
        count,
        index -> {
          results[index] = body.apply(index);
          double done = finished.incrementAndGet();
          if (Thread.currentThread() == caller) {
            run.progress().advancedTo(done / count);
          }
        });
    run.progress().advancedTo(1);
    return Arrays.asList(results);
  }
}
