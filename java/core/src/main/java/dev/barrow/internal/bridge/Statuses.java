package dev.barrow.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.BarrowException;
import dev.barrow.DeviceException;
import dev.barrow.InfeasibleException;
import dev.barrow.InsufficientMemoryException;
import dev.barrow.NotConvergedException;
import dev.barrow.Outcome;
import dev.barrow.presets.cpu.CpuNative;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/** Turns the statuses and messages of native calls into exceptions. */
public final class Statuses {
  private final int[] codes;
  private final byte[] messages;

  public Statuses(int problems) {
    codes = new int[problems];
    messages = new byte[problems * CpuNative.kMessageBytes];
  }

  /** Makes a call that takes a message buffer and returns a status, and throws if it failed. */
  public static void check(ToIntFunction<byte[]> call) {
    Statuses status = new Statuses(1);
    status.codes[0] = call.applyAsInt(status.messages);
    if (!status.succeeded(0)) {
      throw status.failure(0);
    }
  }

  /** Also keeps {@code inputs}, which own the memory that the call reads, reachable. */
  public static void check(Object inputs, ToIntFunction<byte[]> call) {
    try {
      check(call);
    } finally {
      Reference.reachabilityFence(inputs);
    }
  }

  static String text(byte[] bytes, int begin) {
    int end = begin;
    while (bytes[end] != 0) {
      end++;
    }
    return new String(bytes, begin, end - begin, UTF_8);
  }

  public int[] codes() {
    return codes;
  }

  public byte[] messages() {
    return messages;
  }

  public <R> List<Outcome<R>> outcomes(IntFunction<R> resultOf) {
    List<Outcome<R>> outcomes = new ArrayList<>(codes.length);
    for (int problem = 0; problem < codes.length; problem++) {
      outcomes.add(
          succeeded(problem)
              ? Outcome.of(resultOf.apply(problem))
              : Outcome.failed(failure(problem)));
    }
    return outcomes;
  }

  public boolean succeeded(int problem) {
    return codes[problem] == CpuNative.kOk;
  }

  public RuntimeException failure(int problem) {
    return failure(problem, 0, Double.POSITIVE_INFINITY);
  }

  /** The bounds are those that the solver reached on the exact cost. */
  public RuntimeException failure(int problem, double lowerBound, double upperBound) {
    String message = text(messages, problem * CpuNative.kMessageBytes);
    return switch (codes[problem]) {
      case CpuNative.kInvalidInput -> new IllegalArgumentException(message);
      case CpuNative.kInfeasible -> new InfeasibleException(message);
      case CpuNative.kOutOfMemory -> new InsufficientMemoryException(message);
      case CpuNative.kCancelled -> new CancellationException(message);
      case CpuNative.kNotConverged -> new NotConvergedException(message, lowerBound, upperBound);
      case CpuNative.kDeviceFailure -> new DeviceException(message);
      default -> new BarrowException("internal error: " + message);
    };
  }
}
