package dev.barrow;

import java.util.List;

/**
 * A way to measure how far apart two samples are. Implementations are immutable and safe to share
 * between threads. If the calling thread is interrupted, a call throws {@link
 * java.util.concurrent.CancellationException} and leaves the thread's interrupt status set.
 *
 * @param <R> the method's result
 */
public interface Distance<R extends Score> {
  /** Compares two samples, and throws if that fails. */
  default R solve(Sample first, Sample second) {
    return solveAll(List.of(new SamplePair(first, second))).get(0).get();
  }

  /** Compares many pairs in parallel. A pair that fails does not affect the others. */
  List<Outcome<R>> solveAll(List<SamplePair> pairs);

  /**
   * Fixes the first sample, does the work that depends on it alone, and settles from it any default
   * that follows the data, so that later scores are comparable.
   */
  Prepared<R> prepare(Sample reference);

  /** Returns this distance on another device. */
  Distance<R> on(Device device);

  /** Returns this distance with a listener for its calls. */
  Distance<R> withProgress(ProgressListener listener);
}
