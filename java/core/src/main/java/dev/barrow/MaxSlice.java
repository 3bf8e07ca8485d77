package dev.barrow;

import dev.barrow.internal.Flat;

/**
 * The result of {@link MaxSlicedWasserstein}: the best projection that was found, and the distance
 * there. The distance is exact for that projection, so it is a lower bound on the supremum over all
 * projections.
 */
public final class MaxSlice extends SlicedScore {
  private final int dimension;

  MaxSlice(Settings settings, SamplePair pair, int width, double[] frame, double distance) {
    super(settings, pair, width, () -> frame, distance);
    this.dimension = frame.length / width;
  }

  /**
   * {@return the k orthonormal directions of the projection} Each has an entry for each column of
   * the samples.
   */
  public double[][] frame() {
    return Flat.split(frames.get(), dimension);
  }
}
