package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;

/** The native code's precisions. */
public enum Arithmetic {
  FLOAT64(CpuNative.kFloat64),
  FLOAT32(CpuNative.kFloat32),
  TENSOR_FLOAT32(CpuNative.kTensorFloat32);

  final int code;

  Arithmetic(int code) {
    this.code = code;
  }

  static Arithmetic ofCode(int code) {
    return code == FLOAT64.code ? FLOAT64 : code == FLOAT32.code ? FLOAT32 : TENSOR_FLOAT32;
  }
}
