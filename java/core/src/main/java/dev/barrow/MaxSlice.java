package dev.barrow;

import dev.barrow.internal.Flat;

/**
 * The result of {@link MaxSlicedWasserstein}. Its distance is exact for its frame, and so a lower
 * bound on the supremum over all frames.
 */
public final class MaxSlice extends SlicedScore {
  private final int dimension;

  MaxSlice(Settings settings, SamplePair pair, int width, double[] frame, double distance) {
    super(settings, pair, width, () -> frame, distance);
    this.dimension = frame.length / width;
  }

  /** Returns the k orthonormal directions, each with an entry for each column. */
  public double[][] frame() {
    return Flat.split(frames.get(), dimension);
  }
}
