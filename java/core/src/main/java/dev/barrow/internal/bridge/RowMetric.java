package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;

/** The native code's distances between two rows. */
public enum RowMetric {
  EUCLIDEAN(CpuNative.kEuclidean),
  MANHATTAN(CpuNative.kManhattan),
  CHEBYSHEV(CpuNative.kChebyshev),
  COSINE(CpuNative.kCosine);

  final int code;

  RowMetric(int code) {
    this.code = code;
  }
}
