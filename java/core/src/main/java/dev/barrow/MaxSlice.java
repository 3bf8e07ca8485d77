package dev.barrow;

import java.util.Arrays;

/**
 * The result of {@link MaxSlicedWasserstein}. Its distance is exact for its frame, and so a lower
 * bound on the supremum over all frames.
 */
public final class MaxSlice extends SlicedScore {
  private final int dimension;

  MaxSlice(Slices slices, int width, double[] frame, double distance) {
    super(slices, width, () -> frame, distance);
    this.dimension = frame.length / width;
  }

  /** Returns the k orthonormal directions, each with an entry for each column. */
  public double[][] frame() {
    double[] all = frames.get();
    double[][] directions = new double[all.length / dimension][];
    Arrays.setAll(directions, i -> Arrays.copyOfRange(all, i * dimension, (i + 1) * dimension));
    return directions;
  }
}
