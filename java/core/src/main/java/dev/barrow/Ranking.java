package dev.barrow;

import java.util.Arrays;

/**
 * The candidates that are nearest to a query, the nearest first. Of equal distances, the candidate
 * that was given earlier comes first. {@link SampleIndex#apply} returns one.
 */
public final class Ranking {
  private final int[] indices;
  private final double[] distances;
  private final int solved;
  private final int skipped;

  Ranking(int[] indices, double[] distances, int solved, int skipped) {
    this.indices = indices;
    this.distances = distances;
    this.solved = solved;
    this.skipped = skipped;
  }

  /** {@return a copy of the nearest samples' places among the candidates, from 0} */
  public int[] indices() {
    return indices.clone();
  }

  /** {@return a copy of their distances W from the query, in the data's units and not rescaled} */
  public double[] distances() {
    return distances.clone();
  }

  /** {@return the number of candidates whose distance was computed} */
  public int solved() {
    return solved;
  }

  /** {@return the number of candidates that a lower bound ruled out without a solve} */
  public int skipped() {
    return skipped;
  }

  @Override
  public String toString() {
    return "Ranking[indices=%s, distances=%s]"
        .formatted(Arrays.toString(indices), Arrays.toString(distances));
  }
}
