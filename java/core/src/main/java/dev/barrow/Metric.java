package dev.barrow;

import dev.barrow.presets.cpu.CpuNative;

/** The distance between two rows. */
public enum Metric {
  /** The root of the sum of squared differences. */
  EUCLIDEAN(CpuNative.kEuclidean),
  /** The sum of absolute differences. */
  MANHATTAN(CpuNative.kManhattan),
  /** The largest absolute difference. */
  CHEBYSHEV(CpuNative.kChebyshev),
  /** One minus the cosine of the angle. No row may be all zeros. */
  COSINE(CpuNative.kCosine);

  private final int code;

  Metric(int code) {
    this.code = code;
  }

  int code() {
    return code;
  }
}
