package dev.barrow.internal.sliced;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Heap;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/**
 * The leading unit eigenvectors of a sample's covariance, one after another, and their eigenvalues.
 */
@SuppressWarnings("ArrayRecordComponent")
public record LeadingAxes(double[] vectors, double[] variances) {
  /** A whole decomposition of this size takes some tens of milliseconds, and grows as the cube. */
  private static final int MOST_DECOMPOSED = 256;

  /**
   * Directions searched beside the wanted ones, which speeds the search where variances are close.
   */
  private static final int SPARE_DIRECTIONS = 6;

  /** On pure noise, the hardest case, so many steps come within 1% of the largest variance. */
  private static final int MOST_STEPS = 14;

  /** The search ends early once no wanted variance gains more than this share in a step. */
  private static final double LEAST_GAIN = 1e-12;

  /** JNI copies the arrays of a product. A band of this size is copied within the cache. */
  private static final int NUMBERS_PER_BAND = 1 << 16;

  public static LeadingAxes of(HeldRows rows, double[] mean, int count, Matrices matrices) {
    int width = rows.dimension();
    double unit = largestDeviation(rows, mean);
    LeadingAxes found =
        width <= MOST_DECOMPOSED || 32L * count > width
            ? leadingOf(matrices.covariance(rows, rows.masses(), mean, unit, false), width, count)
            : search(deviations(rows, mean, unit), width, count, matrices);
    Arrays.setAll(found.variances, axis -> found.variances[axis] * unit * unit);
    for (int begin = 0; begin < found.vectors.length; begin += width) {
      if (StatUtils.max(found.vectors, begin, width)
          < -StatUtils.min(found.vectors, begin, width)) {
        IntStream.range(begin, begin + width).forEach(i -> found.vectors[i] *= -1);
      }
    }
    return found;
  }

  /** In this unit no square overflows or vanishes. */
  private static double largestDeviation(HeldRows rows, double[] mean) {
    double largest = Double.MIN_NORMAL;
    for (int row : rows.rowsWithMass()) {
      for (int column = 0; column < mean.length; column++) {
        largest = Math.max(largest, Math.abs(rows.get(row, column) - mean[column]));
      }
    }
    if (largest == Double.POSITIVE_INFINITY) {
      throw new IllegalArgumentException(
          "a row's distance from the mean overflows; rescale the columns");
    }
    return largest;
  }

  /** Returns the matrix X for which XᵀX is the covariance. */
  private static double[] deviations(HeldRows rows, double[] mean, double unit) {
    double[] values = rows.toArray();
    for (int row = 0, at = 0; row < rows.size(); row++) {
      double root = Math.sqrt(rows.mass(row));
      for (int column = 0; column < mean.length; column++, at++) {
        values[at] = root == 0 ? 0 : (values[at] - mean[column]) / unit * root;
      }
    }
    return values;
  }

  /** It overwrites the symmetric matrix. */
  private static LeadingAxes leadingOf(double[] matrix, int size, int count) {
    double[] rising = Matrices.decompose(size, matrix);
    LeadingAxes leading = new LeadingAxes(new double[count * size], new double[count]);
    for (int axis = 0; axis < count; axis++) {
      System.arraycopy(matrix, (size - 1 - axis) * size, leading.vectors, axis * size, size);
      leading.variances[axis] = Math.max(0, rising[size - 1 - axis]);
    }
    return leading;
  }

  /**
   * Grows a basis by multiplying its last block by XᵀX, and decomposes the covariance within it.
   */
  private static LeadingAxes search(double[] deviations, int width, int count, Matrices matrices) {
    int height = deviations.length / width;
    List<double[]> rows = Heap.allocate(() -> bandsOf(deviations, width));
    List<double[]> columns =
        Heap.allocate(() -> bandsOf(Flat.transposed(deviations, width), height));
    Random random = Seeds.random(0, 0);
    double[] block = new double[(count + SPARE_DIRECTIONS) * width];
    double[] basis = {};
    double[] images = {};
    double[] before = new double[count];
    for (int step = 1; ; step++) {
      basis = Frames.extended(basis, block, width, random);
      double[] newest = Arrays.copyOfRange(basis, basis.length - block.length, basis.length);
      block = times(columns, times(rows, newest, width, matrices), height, matrices);
      images = MathArrays.concatenate(images, block);
      int size = basis.length / width;
      LeadingAxes within = leadingOf(matrices.products(basis, images, width), size, count);
      if (step == MOST_STEPS || !within.gainsOver(before)) {
        return new LeadingAxes(
            matrices.products(within.vectors, Flat.transposed(basis, width), size),
            within.variances);
      }
      before = within.variances;
    }
  }

  private static List<double[]> bandsOf(double[] matrix, int width) {
    int size = width * Math.max(1, NUMBERS_PER_BAND / width);
    return IntStream.iterate(0, begin -> begin < matrix.length, begin -> begin + size)
        .mapToObj(begin -> Arrays.copyOfRange(matrix, begin, Math.min(matrix.length, begin + size)))
        .toList();
  }

  /** Returns a matrix times each of some vectors, one result after another. */
  private static double[] times(
      List<double[]> bands, double[] vectors, int width, Matrices matrices) {
    double[][] parts = new double[bands.size()][];
    matrices
        .device()
        .forEach(
            parts.length, band -> parts[band] = matrices.products(bands.get(band), vectors, width));
    return Flat.transposed(MathArrays.concatenate(parts), vectors.length / width);
  }

  private boolean gainsOver(double[] before) {
    return IntStream.range(0, before.length)
        .anyMatch(axis -> variances[axis] > before[axis] * (1 + LEAST_GAIN));
  }
}
