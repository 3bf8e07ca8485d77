package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.bridge.Inside;
import dev.barrow.presets.cpu.CpuNative;
import org.jspecify.annotations.Nullable;

/** Sinkhorn's own options. Zero and null leave a choice to the data. */
record Entropy(
    double regularisation,
    @Nullable Precision precision,
    double tolerance,
    int iterations,
    boolean isFixed,
    boolean withGradient) {

  static final Entropy DEFAULT = new Entropy(0, null, 0, 50_000, false, false);

  Entropy withRegularisation(double other) {
    return new Entropy(other, precision, tolerance, iterations, isFixed, withGradient);
  }

  Entropy withPrecision(Precision other) {
    return new Entropy(regularisation, other, tolerance, iterations, isFixed, withGradient);
  }

  Entropy withTolerance(double other) {
    return new Entropy(regularisation, precision, other, iterations, isFixed, withGradient);
  }

  Entropy withIterations(int count, boolean exactly) {
    Checks.count(count, Integer.MAX_VALUE, "iterations");
    return new Entropy(regularisation, precision, tolerance, count, exactly, withGradient);
  }

  Entropy differentiated(boolean other) {
    return new Entropy(regularisation, precision, tolerance, iterations, isFixed, other);
  }

  /** Writes these as the options of the {@code index}th problem of a native call. */
  void describe(SamplePair pair, double[] fields, int index) {
    boolean areFloats = Inside.of(pair.first()).isFloat() && Inside.of(pair.second()).isFloat();
    Precision usual = areFloats ? Precision.FLOAT32 : Precision.FLOAT64;
    int at = index * CpuNative.kEntropyFields;
    fields[at + CpuNative.kEntropyRegularisation] = regularisation;
    fields[at + CpuNative.kEntropyPrecision] = (precision == null ? usual : precision).code();
    fields[at + CpuNative.kEntropyTolerance] = tolerance;
    fields[at + CpuNative.kEntropyIterations] = iterations;
    fields[at + CpuNative.kEntropyIsFixed] = isFixed ? 1 : 0;
  }
}
