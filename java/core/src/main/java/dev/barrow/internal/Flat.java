package dev.barrow.internal;

import java.util.Arrays;
import java.util.List;
import org.hipparchus.util.MathArrays;

/** Matrices whose rows lie one after another in an array. */
public final class Flat {
  /** Transposing so many rows together uses whole cache lines on both sides. */
  private static final int ROWS_PER_BAND = 16;

  private Flat() {}

  public static double[] identity(int size) {
    double[] identity = new double[size * size];
    for (int axis = 0; axis < size; axis++) {
      identity[axis * (size + 1)] = 1;
    }
    return identity;
  }

  public static double[] join(List<double[]> rows) {
    return MathArrays.concatenate(rows.toArray(double[][]::new));
  }

  public static double[] transposed(double[] matrix, int width) {
    int height = matrix.length / width;
    double[] turned = new double[matrix.length];
    for (int top = 0; top < height; top += ROWS_PER_BAND) {
      int bottom = Math.min(height, top + ROWS_PER_BAND);
      for (int column = 0; column < width; column++) {
        for (int row = top; row < bottom; row++) {
          turned[column * height + row] = matrix[row * width + column];
        }
      }
    }
    return turned;
  }

  public static double[][] split(double[] matrix, int width) {
    double[][] rows = new double[matrix.length / width][];
    Arrays.setAll(rows, row -> Arrays.copyOfRange(matrix, row * width, (row + 1) * width));
    return rows;
  }
}
