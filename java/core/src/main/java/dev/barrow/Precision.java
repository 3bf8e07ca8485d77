package dev.barrow;

import dev.barrow.presets.cpu.CpuNative;

/**
 * The arithmetic of the passes over pairs of rows. A problem whose scales are too far apart for 32
 * bits is solved again in {@link #FLOAT64}, and its result says so.
 */
public enum Precision {
  /** Doubles. */
  FLOAT64(CpuNative.kFloat64),
  /** Floats, or on a GPU's tensor cores three products that are as accurate together. */
  FLOAT32(CpuNative.kFloat32),
  /**
   * Floats, with centred coordinates rounded to 11 bits for one product on the tensor cores. It
   * differs from {@link #FLOAT32} only on a GPU at order 2.
   */
  TENSOR_FLOAT32(CpuNative.kTensorFloat32);

  private final int code;

  Precision(int code) {
    this.code = code;
  }

  static Precision ofCode(int code) {
    return code == FLOAT64.code ? FLOAT64 : code == FLOAT32.code ? FLOAT32 : TENSOR_FLOAT32;
  }

  int code() {
    return code;
  }
}
