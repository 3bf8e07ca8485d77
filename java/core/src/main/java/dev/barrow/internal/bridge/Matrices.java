package dev.barrow.internal.bridge;

import dev.barrow.Device;
import dev.barrow.Sample;
import dev.barrow.internal.Run;
import dev.barrow.presets.cpu.CpuNative;
import java.util.Objects;

/**
 * Dense linear algebra on matrices whose rows lie one after another. Where the device is a GPU or
 * has been closed, it runs on the default CPU.
 */
public record Matrices(Device device) {
  private void call(double work, Object inputs, NativeCall.Fallible call) {
    boolean isUsable = device.isCpu() && !Inside.of(device).isClosed();
    NativeCall.run(Run.standard().on(isUsable ? device : Device.cpu()), work, inputs, call);
  }

  /** Returns first × secondᵀ, where both have {@code width} columns. */
  public double[] products(double[] first, double[] second, int width) {
    int firstRows = first.length / width;
    int secondRows = second.length / width;
    double[] product = Batch.results(() -> new double[Math.multiplyExact(firstRows, secondRows)]);
    call(
        (double) product.length * width,
        this,
        (cpu, control, message) ->
            CpuNative.multiplyRows(
                cpu, control, width, firstRows, first, secondRows, second, product, message));
    return product;
  }

  /** The shares add up to 1. A constant column has exactly its value as its mean. */
  public double[] mean(Sample sample, double[] shares) {
    Objects.checkIndex(sample.size() - 1, shares.length);
    double[] mean = new double[sample.dimension()];
    call(
        workOf(sample, 1),
        sample,
        (cpu, control, message) ->
            CpuNative.findMean(cpu, control, Inside.of(sample).fields(), shares, mean, message));
    return mean;
  }

  /** Returns the covariance in units of {@code unit}: a square, or only its diagonal. */
  public double[] covariance(
      Sample sample, double[] shares, double[] mean, double unit, boolean isDiagonal) {
    Objects.checkIndex(sample.size() - 1, shares.length);
    int rows = isDiagonal ? 1 : sample.dimension();
    double[] covariance = Batch.results(() -> new double[rows * sample.dimension()]);
    call(
        workOf(sample, rows),
        sample,
        (cpu, control, message) ->
            CpuNative.findCovariance(
                cpu,
                control,
                Inside.of(sample).fields(),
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
  public double[] mappedSquares(Sample sample, double[] centre, double[] units, double[] map) {
    int mapRows = map.length / sample.dimension();
    double[] squares = Batch.results(() -> new double[sample.size()]);
    call(
        workOf(sample, 1 + mapRows),
        sample,
        (cpu, control, message) ->
            CpuNative.findMappedSquares(
                cpu,
                control,
                Inside.of(sample).fields(),
                centre,
                units,
                mapRows,
                map,
                squares,
                message));
    return squares;
  }

  private static double workOf(Sample sample, int passes) {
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
