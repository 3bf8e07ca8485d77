package dev.barrow;

import dev.barrow.internal.bridge.Failure;

/** Turns the failures of native code and of the internal layers into the public exceptions. */
final class PublicExceptions {
  private PublicExceptions() {}

  /**
   * Each class through which data or a device first reaches those layers calls this as it loads.
   */
  static void install() {
    Failure.translateBy(PublicExceptions::of);
  }

  private static BarrowException of(Failure failure) {
    String message = failure.message();
    return switch (failure.kind()) {
      case INFEASIBLE -> new InfeasibleException(message);
      case OUT_OF_MEMORY -> new InsufficientMemoryException(message);
      case NOT_CONVERGED ->
          new NotConvergedException(message, failure.lowerBound(), failure.upperBound());
      case DEVICE -> new DeviceException(message);
      case INTERNAL -> new BarrowException("internal error: " + message);
    };
  }
}
