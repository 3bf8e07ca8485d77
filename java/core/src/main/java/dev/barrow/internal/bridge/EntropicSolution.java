package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import org.jspecify.annotations.Nullable;

/** One solution of the entropic solver. It has a gradient if its options asked for one. */
public record EntropicSolution(
    double cost,
    double objective,
    double lowerBound,
    double upperBound,
    double marginalError,
    int iterations,
    double regularisation,
    Arithmetic precision,
    RowValues rows,
    @Nullable PointGradient gradient) {

  static EntropicSolution read(
      double[] values,
      int at,
      Marginals marginals,
      Measure measure,
      @Nullable PointGradient gradient) {
    return new EntropicSolution(
        values[at + CpuNative.kSinkhornCost],
        values[at + CpuNative.kSinkhornObjective],
        values[at + CpuNative.kSinkhornLower],
        values[at + CpuNative.kSinkhornUpper],
        values[at + CpuNative.kSinkhornError],
        (int) values[at + CpuNative.kSinkhornIterations],
        values[at + CpuNative.kSinkhornRegularisation],
        Arithmetic.ofCode((int) values[at + CpuNative.kSinkhornPrecision]),
        new RowValues(values, at + CpuNative.kSinkhornFields, marginals, measure),
        gradient);
  }
}
