package dev.barrow;

import dev.barrow.internal.bridge.Arithmetic;
import java.util.Arrays;

/**
 * The arithmetic of the passes over pairs of rows. A problem whose scales are too far apart for 32
 * bits is solved again in {@link #FLOAT64}, and its result says so.
 */
public enum Precision {
  /** Doubles. */
  FLOAT64(Arithmetic.FLOAT64),
  /** Floats, or on a GPU's tensor cores three products that are as accurate together. */
  FLOAT32(Arithmetic.FLOAT32),
  /**
   * Floats, with centred coordinates rounded to 11 bits for one product on the tensor cores. It
   * differs from {@link #FLOAT32} only on a GPU at order 2.
   */
  TENSOR_FLOAT32(Arithmetic.TENSOR_FLOAT32);

  final Arithmetic arithmetic;

  Precision(Arithmetic arithmetic) {
    this.arithmetic = arithmetic;
  }

  static Precision of(Arithmetic arithmetic) {
    return Arrays.stream(values())
        .filter(each -> each.arithmetic == arithmetic)
        .findAny()
        .orElseThrow();
  }
}
