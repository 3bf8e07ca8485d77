package dev.barrow.internal.sliced;

import java.util.Arrays;
import java.util.Random;
import org.hipparchus.util.MathArrays;

/** Orthonormal vectors, held one after another in an array. */
public final class Frames {
  private Frames() {}

  public static void requireWidth(int width, int dimension) {
    if (width > dimension) {
      throw new IllegalArgumentException(
          "slices of k = " + width + " dimensions need at least as many columns, not " + dimension);
    }
  }

  /** The most frames that one call of {@link #block} can spread out. */
  static int largestBlock(int dimension, int width) {
    return dimension == 2 ? Integer.MAX_VALUE : Math.max(1, Math.min(dimension, 128) / width);
  }

  /**
   * Returns frames that are each uniform, and together spread out: at equal angles in the plane,
   * and otherwise orthogonal to each other.
   */
  public static double[] block(Random random, int dimension, int width, int count) {
    double[] vectors = new double[count * width * dimension];
    if (dimension == 2 && width == 1) {
      double offset = random.nextDouble();
      for (int frame = 0; frame < count; frame++) {
        vectors[2 * frame] = StrictMath.cos(Math.PI * (frame + offset) / count);
        vectors[2 * frame + 1] = StrictMath.sin(Math.PI * (frame + offset) / count);
      }
      return vectors;
    }
    return orthonormalised(vectors, dimension, random);
  }

  /** Gram-Schmidt in place. A vector that the earlier ones span is replaced by a random one. */
  static double[] orthonormalised(double[] vectors, int dimension, Random random) {
    for (int begin = 0; begin < vectors.length; begin += dimension) {
      orthonormalise(vectors, begin, dimension, random);
    }
    return vectors;
  }

  /** Returns a basis followed by what is new in some vectors, however small that is beside them. */
  static double[] extended(double[] basis, double[] vectors, int dimension, Random random) {
    double[] all = MathArrays.concatenate(basis, vectors);
    for (int begin = basis.length; begin < all.length; begin += dimension) {
      removeParts(all, begin, all, begin, dimension);
      orthonormalise(all, begin, dimension, random);
    }
    return all;
  }

  private static void orthonormalise(double[] vectors, int begin, int dimension, Random random) {
    while (!normalise(vectors, begin, dimension) || !makeOrthogonal(vectors, begin, dimension)) {
      for (int axis = 0; axis < dimension; axis++) {
        vectors[begin + axis] = random.nextGaussian();
      }
    }
  }

  private static boolean makeOrthogonal(double[] vectors, int begin, int dimension) {
    removeParts(vectors, begin, vectors, begin, dimension);
    return dot(vectors, begin, vectors, begin, dimension) > 1e-6
        && normalise(vectors, begin, dimension);
  }

  /** Takes from one vector its parts along the orthonormal {@code basis} up to {@code basisEnd}. */
  public static void removeParts(
      double[] vectors, int begin, double[] basis, int basisEnd, int dimension) {
    for (int other = 0; other < basisEnd; other += dimension) {
      double part = dot(vectors, begin, basis, other, dimension);
      for (int axis = 0; axis < dimension; axis++) {
        vectors[begin + axis] -= part * basis[other + axis];
      }
    }
  }

  /** Returns false, and changes nothing, if the numbers have no direction. */
  public static boolean normalise(double[] vectors, int begin, int length) {
    double largest = Arrays.stream(vectors, begin, begin + length).map(Math::abs).max().orElse(0);
    if (!(largest > 0 && largest < Double.POSITIVE_INFINITY)) {
      return false;
    }
    for (int i = begin; i < begin + length; i++) {
      vectors[i] /= largest;
    }
    double norm = Math.sqrt(dot(vectors, begin, vectors, begin, length));
    for (int i = begin; i < begin + length; i++) {
      vectors[i] /= norm;
    }
    return true;
  }

  private static double dot(double[] a, int aBegin, double[] b, int bBegin, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += a[aBegin + i] * b[bBegin + i];
    }
    return sum;
  }
}
