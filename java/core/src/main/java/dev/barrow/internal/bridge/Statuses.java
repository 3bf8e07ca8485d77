package dev.barrow.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.presets.cpu.CpuNative;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.ToIntFunction;

/** The statuses and messages that a native call writes, one for each problem. */
final class Statuses {
  private final int[] codes;
  private final byte[] messages;

  Statuses(int problems) {
    codes = new int[problems];
    messages = new byte[problems * CpuNative.kMessageBytes];
  }

  /** Makes a call that takes a message buffer and returns a status, and throws if it failed. */
  static void check(ToIntFunction<byte[]> call) {
    Statuses status = new Statuses(1);
    status.codes[0] = call.applyAsInt(status.messages);
    Optional<RuntimeException> failure = status.failure(0);
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  static String text(byte[] bytes, int begin) {
    int end = begin;
    while (bytes[end] != 0) {
      end++;
    }
    return new String(bytes, begin, end - begin, UTF_8);
  }

  int[] codes() {
    return codes;
  }

  byte[] messages() {
    return messages;
  }

  Optional<RuntimeException> failure(int problem) {
    return failure(problem, 0, Double.POSITIVE_INFINITY);
  }

  /** The bounds are those that the solver reached on the exact cost. */
  Optional<RuntimeException> failure(int problem, double lowerBound, double upperBound) {
    if (codes[problem] == CpuNative.kOk) {
      return Optional.empty();
    }
    String message = text(messages, problem * CpuNative.kMessageBytes);
    return Optional.of(
        switch (codes[problem]) {
          case CpuNative.kInvalidInput -> new IllegalArgumentException(message);
          case CpuNative.kCancelled -> new CancellationException(message);
          default ->
              new Failure(kindOf(codes[problem]), message, lowerBound, upperBound).toException();
        });
  }

  private static Failure.Kind kindOf(int code) {
    return switch (code) {
      case CpuNative.kInfeasible -> Failure.Kind.INFEASIBLE;
      case CpuNative.kOutOfMemory -> Failure.Kind.OUT_OF_MEMORY;
      case CpuNative.kNotConverged -> Failure.Kind.NOT_CONVERGED;
      case CpuNative.kDeviceFailure -> Failure.Kind.DEVICE;
      default -> Failure.Kind.INTERNAL;
    };
  }
}
