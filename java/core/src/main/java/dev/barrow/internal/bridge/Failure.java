package dev.barrow.internal.bridge;

import java.util.function.Function;

/**
 * A failure that has a public exception. The layer above says which, so that this one need not
 * know.
 */
public record Failure(Kind kind, String message, double lowerBound, double upperBound) {
  /** Why a computation failed although its input was well formed. */
  public enum Kind {
    INFEASIBLE,
    OUT_OF_MEMORY,
    NOT_CONVERGED,
    DEVICE,
    INTERNAL
  }

  private static volatile Function<Failure, RuntimeException> translation =
      failure -> new IllegalStateException(failure.message());

  public static void translateBy(Function<Failure, RuntimeException> publicException) {
    translation = publicException;
  }

  public static RuntimeException outOfMemory(String message) {
    return new Failure(Kind.OUT_OF_MEMORY, message, 0, Double.POSITIVE_INFINITY).toException();
  }

  static RuntimeException ofDevice(String message) {
    return new Failure(Kind.DEVICE, message, 0, Double.POSITIVE_INFINITY).toException();
  }

  RuntimeException toException() {
    return translation.apply(this);
  }
}
