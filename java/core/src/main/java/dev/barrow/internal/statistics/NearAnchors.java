package dev.barrow.internal.statistics;

import dev.barrow.internal.Run;
import java.util.Arrays;

/**
 * Each point's distance from the anchor that some others are nearer than, in single precision. It
 * suits standardised points, and is several times faster than the search that allows for any scale.
 */
public final class NearAnchors {
  /** So many points of a few dozen coordinates stay in the cache while every anchor passes. */
  private static final int BLOCK = 512;

  /** The JIT does not vectorise a longer loop body. */
  private static final int AXES_AT_ONCE = 2;

  private NearAnchors() {}

  /** Points and anchors lie one after another, and {@code rank} anchors are nearer than the one. */
  public static double[] lengths(
      double[] points, double[] anchors, int dimension, int rank, Run run) {
    double[] lengths = new double[points.length / dimension];
    float[][] ofAnchors = byAxis(anchors, dimension, 0, anchors.length / dimension);
    run.forEach(
        Math.ceilDiv(lengths.length, BLOCK),
        block -> {
          int begin = block * BLOCK;
          int end = Math.min(lengths.length, begin + BLOCK);
          int[] squares = rankedSquares(byAxis(points, dimension, begin, end), ofAnchors, rank);
          for (int i = 0; i < squares.length; i++) {
            lengths[begin + i] = Math.sqrt(Float.intBitsToFloat(squares[i]));
          }
        });
    return lengths;
  }

  /** Axes of zeros fill the last group. */
  private static float[][] byAxis(double[] points, int dimension, int begin, int end) {
    float[][] axes = new float[Math.ceilDiv(dimension, AXES_AT_ONCE) * AXES_AT_ONCE][end - begin];
    for (int axis = 0; axis < dimension; axis++) {
      for (int row = begin; row < end; row++) {
        axes[axis][row - begin] = (float) points[row * dimension + axis];
      }
    }
    return axes;
  }

  /** Every loop runs along the points without a branch, so that it is vectorised. */
  private static int[] rankedSquares(float[][] points, float[][] anchors, int rank) {
    int count = points[0].length;
    int[][] least = new int[rank + 1][count];
    Arrays.stream(least).forEach(each -> Arrays.fill(each, Integer.MAX_VALUE));
    float[] squares = new float[count];
    int[] bits = new int[count];
    for (int anchor = 0; anchor < anchors[0].length; anchor++) {
      for (int axis = 0; axis < points.length; axis += AXES_AT_ONCE) {
        addSquares(points, anchors, anchor, axis, squares);
      }
      // The bits of a float that is not negative rise with it, and their minimum is cheaper.
      for (int i = 0; i < count; i++) {
        bits[i] = Float.floatToRawIntBits(squares[i]);
      }
      Arrays.fill(squares, 0);
      for (int[] kept : least) {
        keepLesser(kept, bits);
      }
    }
    return least[rank];
  }

  private static void addSquares(
      float[][] points, float[][] anchors, int anchor, int axis, float[] sums) {
    float[] first = points[axis];
    float[] second = points[axis + 1];
    float a = anchors[axis][anchor];
    float b = anchors[axis + 1][anchor];
    for (int i = 0; i < sums.length; i++) {
      sums[i] += square(first[i] - a) + square(second[i] - b);
    }
  }

  private static float square(float value) {
    return value * value;
  }

  private static void keepLesser(int[] kept, int[] passed) {
    for (int i = 0; i < kept.length; i++) {
      int old = kept[i];
      int next = passed[i];
      kept[i] = Math.min(old, next);
      passed[i] = Math.max(old, next);
    }
  }
}
