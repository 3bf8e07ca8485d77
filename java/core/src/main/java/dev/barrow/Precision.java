package dev.barrow;

import dev.barrow.internal.bridge.Arithmetic;
import java.util.Arrays;

/**
 * The floating-point precision in which {@link Sinkhorn} computes. A problem whose scales are too
 * far apart for single precision is solved again in {@link #FLOAT64}, and {@link
 * EntropicTransport#precision} says so.
 */
public enum Precision {
  /** Double precision. */
  FLOAT64(Arithmetic.FLOAT64),
  /**
   * Single precision. A GPU's tensor cores reach it by adding up three lower-precision products.
   */
  FLOAT32(Arithmetic.FLOAT32),
  /**
   * Single precision, with the centred coordinates rounded to 11 bits so that a GPU's tensor cores
   * need only one product. It differs from {@link #FLOAT32} only on a GPU at order 2.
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
