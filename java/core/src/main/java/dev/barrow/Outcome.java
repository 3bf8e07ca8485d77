package dev.barrow;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The result of one problem in a batch, or the reason that there is none.
 *
 * @param <R> the result
 */
public final class Outcome<R> {
  private final @Nullable R result;
  private final @Nullable RuntimeException failure;

  private Outcome(@Nullable R result, @Nullable RuntimeException failure) {
    this.result = result;
    this.failure = failure;
  }

  /** Returns a success. */
  public static <R> Outcome<R> of(R result) {
    return new Outcome<>(result, null);
  }

  /** Returns a failure. */
  public static <R> Outcome<R> failed(RuntimeException failure) {
    return new Outcome<>(null, failure);
  }

  /** Returns whether there is a result. */
  public boolean succeeded() {
    return failure == null;
  }

  /** Returns the result, or throws what a call for this problem alone would have thrown. */
  public R get() {
    if (failure != null) {
      throw failure;
    }
    return Objects.requireNonNull(result);
  }

  /** Returns a changed result, or the same failure. */
  public <S> Outcome<S> map(Function<? super R, ? extends S> change) {
    return failure == null ? of(change.apply(get())) : failed(failure);
  }

  /** Returns the failure, if there was one. */
  public Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public String toString() {
    return String.valueOf(succeeded() ? result : failure);
  }
}
