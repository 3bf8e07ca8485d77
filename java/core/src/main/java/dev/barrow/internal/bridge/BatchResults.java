package dev.barrow.internal.bridge;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * What a native call found for each problem of a batch.
 *
 * @param <T> one problem's result
 */
public final class BatchResults<T> {
  private final List<T> results;
  private final IntFunction<Optional<RuntimeException>> failures;

  BatchResults(List<T> results, IntFunction<Optional<RuntimeException>> failures) {
    this.results = results;
    this.failures = failures;
  }

  public int size() {
    return results.size();
  }

  public Optional<RuntimeException> failure(int problem) {
    return failures.apply(problem);
  }

  /** It means nothing if the problem failed. */
  public T result(int problem) {
    return results.get(problem);
  }
}
