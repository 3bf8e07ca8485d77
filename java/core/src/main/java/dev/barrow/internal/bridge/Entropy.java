package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import org.jspecify.annotations.Nullable;

/** Sinkhorn's own options. Zero and null leave a choice to the data. */
public record Entropy(
    double regularisation,
    @Nullable Arithmetic precision,
    double tolerance,
    int iterations,
    boolean isFixed,
    boolean withGradient) {

  public static final Entropy DEFAULT = new Entropy(0, null, 0, 50_000, false, false);

  public Entropy withRegularisation(double other) {
    return new Entropy(other, precision, tolerance, iterations, isFixed, withGradient);
  }

  public Entropy withPrecision(Arithmetic other) {
    return new Entropy(regularisation, other, tolerance, iterations, isFixed, withGradient);
  }

  public Entropy withTolerance(double other) {
    return new Entropy(regularisation, precision, other, iterations, isFixed, withGradient);
  }

  public Entropy withIterations(int count, boolean exactly) {
    return new Entropy(regularisation, precision, tolerance, count, exactly, withGradient);
  }

  public Entropy differentiated(boolean other) {
    return new Entropy(regularisation, precision, tolerance, iterations, isFixed, other);
  }

  /** Writes these as the options of the {@code index}th problem of a native call. */
  void describe(RowPair pair, double[] fields, int index) {
    boolean areFloats = pair.first().isFloat() && pair.second().isFloat();
    Arithmetic usual = areFloats ? Arithmetic.FLOAT32 : Arithmetic.FLOAT64;
    int at = index * CpuNative.kEntropyFields;
    fields[at + CpuNative.kEntropyRegularisation] = regularisation;
    fields[at + CpuNative.kEntropyPrecision] = (precision == null ? usual : precision).code;
    fields[at + CpuNative.kEntropyTolerance] = tolerance;
    fields[at + CpuNative.kEntropyIterations] = iterations;
    fields[at + CpuNative.kEntropyIsFixed] = isFixed ? 1 : 0;
  }
}
