package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.util.Objects;

/**
 * Dense linear algebra on matrices whose rows lie one after another. Where the device is a GPU or
 * has been closed, it runs on the default CPU.
 */
public record Matrices(OpenDevice device) {
  private record Quiet(OpenDevice device, Progress progress) implements Caller {}

  private void call(double work, NativeCall.Fallible call) {
    NativeCall.run(new Quiet(device.orStandardCpu(), Progress.NONE), work, call);
  }

  /** Returns first × secondᵀ, where both have {@code width} columns. */
  public double[] products(double[] first, double[] second, int width) {
    int firstRows = first.length / width;
    int secondRows = second.length / width;
    double[] product = Heap.allocate(() -> new double[Math.multiplyExact(firstRows, secondRows)]);
    call(
        (double) product.length * width,
        (cpu, control, _, message) ->
            CpuNative.multiplyRows(
                cpu, control, width, firstRows, first, secondRows, second, product, message));
    return product;
  }

  /** The shares add up to 1. A constant column has exactly its value as its mean. */
  public double[] mean(HeldRows sample, double[] shares) {
    Objects.checkIndex(sample.size() - 1, shares.length);
    double[] mean = new double[sample.dimension()];
    call(
        workOf(sample, 1),
        (cpu, control, scratch, message) ->
            CpuNative.findMean(cpu, control, sample.fields(scratch), shares, mean, message));
    return mean;
  }

  /** Returns the covariance in units of {@code unit}: a square, or only its diagonal. */
  public double[] covariance(
      HeldRows sample, double[] shares, double[] mean, double unit, boolean isDiagonal) {
    Objects.checkIndex(sample.size() - 1, shares.length);
    int rows = isDiagonal ? 1 : sample.dimension();
    double[] covariance = Heap.allocate(() -> new double[rows * sample.dimension()]);
    call(
        workOf(sample, rows),
        (cpu, control, scratch, message) ->
            CpuNative.findCovariance(
                cpu,
                control,
                sample.fields(scratch),
                shares,
                mean,
                unit,
                isDiagonal ? 1 : 0,
                covariance,
                message));
    return covariance;
  }

  /**
   * Returns each row's |map ((row − centre) / units)|², up to 1e300. An empty map is the identity.
   */
  public double[] mappedSquares(HeldRows sample, double[] centre, double[] units, double[] map) {
    int mapRows = map.length / sample.dimension();
    double[] squares = Heap.allocate(() -> new double[sample.size()]);
    call(
        workOf(sample, 1 + mapRows),
        (cpu, control, scratch, message) ->
            CpuNative.findMappedSquares(
                cpu,
                control,
                sample.fields(scratch),
                centre,
                units,
                mapRows,
                map,
                squares,
                message));
    return squares;
  }

  private static double workOf(HeldRows sample, int passes) {
    return (double) sample.size() * sample.dimension() * passes;
  }

  /**
   * Replaces a symmetric matrix by its lower Cholesky factor, and writes that factor's inverse
   * unless that array is empty. It throws {@link IllegalArgumentException} unless the matrix is
   * positive definite.
   */
  public static void factor(int size, double[] matrix, double[] inverse) {
    NativeCall.runDetached(
        Math.pow(size, 3),
        message -> CpuNative.factorSymmetric(size, matrix, inverse.length, inverse, message));
  }

  /**
   * Replaces a symmetric matrix by its unit eigenvectors, and returns their eigenvalues, rising.
   */
  public static double[] decompose(int size, double[] matrix) {
    double[] values = new double[size];
    NativeCall.runDetached(
        Math.pow(size, 3), message -> CpuNative.decomposeSymmetric(size, matrix, values, message));
    return values;
  }
}
