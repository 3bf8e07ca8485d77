package dev.barrow;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The result of one problem in a batch, or the exception that it failed with.
 *
 * @param <R> the type of the result
 */
public final class Outcome<R> {
  private final @Nullable R result;
  private final @Nullable RuntimeException failure;

  private Outcome(@Nullable R result, @Nullable RuntimeException failure) {
    this.result = result;
    this.failure = failure;
  }

  /** {@return a successful outcome with this result} */
  public static <R> Outcome<R> of(R result) {
    return new Outcome<>(result, null);
  }

  /** {@return a failed outcome with this exception} */
  public static <R> Outcome<R> failed(RuntimeException failure) {
    return new Outcome<>(null, failure);
  }

  /** {@return whether there is a result} */
  public boolean succeeded() {
    return failure == null;
  }

  /**
   * {@return the result}
   *
   * @throws RuntimeException if the problem failed. It is the exception that a call for this
   *     problem alone would have thrown.
   */
  public R get() {
    if (failure != null) {
      throw failure;
    }
    return Objects.requireNonNull(result);
  }

  /** {@return an outcome with the function applied to the result, or with the same failure} */
  public <S> Outcome<S> map(Function<? super R, ? extends S> change) {
    return failure == null ? of(change.apply(get())) : failed(failure);
  }

  /** {@return the exception, which is empty if the problem succeeded} */
  public Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public String toString() {
    return String.valueOf(succeeded() ? result : failure);
  }
}
