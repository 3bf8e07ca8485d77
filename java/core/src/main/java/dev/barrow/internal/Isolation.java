package dev.barrow.internal;

import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Neighbours;

/** How far each row lies from the bulk of its sample. */
public final class Isolation {
  private Isolation() {}

  /**
   * Returns the radius around each row that holds more than {@code share} of the mass, so that junk
   * of that share cannot keep itself company. In a large sample it is judged on random rows.
   */
  public static double[] radii(HeldRows sample, double share, Run run) {
    int count =
        Math.min(sample.size(), sample.size() > 20_000 ? 256 : sample.size() > 1024 ? 512 : 1024);
    boolean isWhole = count == sample.size() && !sample.isWeighted();
    double junk = share * count;
    int rank = (int) (1e-9 + junk + (isWhole ? 0 : 1 + 3 * Math.sqrt(junk)));
    HeldRows anchors =
        isWhole
            ? sample
            : sample.select(
                Indices.evenlyByMass(
                    Seeds.permutation(sample.size(), run.random(0)), sample, count));
    return Neighbours.ranked(sample, anchors, Math.min(Math.max(rank, 1), count - 1), run);
  }
}
