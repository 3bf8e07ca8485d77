package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;

/** What a native solver is to measure: the cost between rows, and the shares that it leaves out. */
public record Measure(
    RowMetric metric,
    double order,
    double trimFirst,
    double trimSecond,
    boolean isSymmetric,
    double movedMass) {
  double[] fields() {
    double[] fields = new double[CpuNative.kMeasureFields];
    fields[CpuNative.kMeasureMetric] = metric.code;
    fields[CpuNative.kMeasureOrder] = order;
    fields[CpuNative.kMeasureTrimFirst] = trimFirst;
    fields[CpuNative.kMeasureTrimSecond] = trimSecond;
    fields[CpuNative.kMeasureIsSymmetric] = isSymmetric ? 1 : 0;
    return fields;
  }
}
