package dev.barrow.drift;

import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Isolation;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Neighbours;
import dev.barrow.internal.curve.Reaches;

/** Finds rows that lie beyond a gap in their distance from the other sample, or from the bulk. */
final class IsolatedRows {
  /** A gap that leaves less than the rest of a sample behind is a move, not junk. */
  static final double MOST_UNMATCHED = 0.75;

  private IsolatedRows() {}

  /** {@code lengths} has each pooled row's distance from the other sample. */
  static void markByReach(Unmatched found, double[] lengths, Run run) {
    Reaches reaches = new Reaches(Internals.rowsOf(found.pair()), lengths);
    double floor = reaches.resolution(reaches.median(), run.random(2));
    reaches
        .gaps(floor, floor, true)
        .sorted()
        .filter(
            gap ->
                reaches.sharesBeyond(gap).eps() <= MOST_UNMATCHED
                    && !matchEachOther(found, lengths, gap, run))
        .findFirst()
        .ifPresent(gap -> found.mark(row -> lengths[row] > gap));
  }

  /**
   * A sparse cluster that both samples have is beyond a gap too, but farther still from the rest.
   */
  private static boolean matchEachOther(Unmatched found, double[] lengths, double gap, Run run) {
    int probed = 0;
    int matched = 0;
    for (int side = 0; side < 2; side++) {
      int[] beyond =
          Seeds.atMost(200, found.rowsOf(side, row -> lengths[row] > gap), run.random(3));
      int[] within =
          Seeds.atMost(2000, found.rowsOf(1 - side, row -> lengths[row] <= gap), run.random(4));
      if (beyond.length > 0) {
        double[] toTheRest =
            Neighbours.ranked(
                Internals.rowsOf(found.sampleOf(side).select(beyond)),
                Internals.rowsOf(found.sampleOf(1 - side).select(within)),
                0,
                run);
        int offset = found.pooled(side, 0);
        matched +=
            Indices.where(beyond.length, i -> toTheRest[i] > 2 * lengths[offset + beyond[i]])
                .length;
        probed += beyond.length;
      }
    }
    return matched > probed / 3;
  }

  /** For a small far cluster, whose rows have neighbours, only too few. */
  static void markByRadius(Unmatched found, Run run) {
    double[] radii = Isolation.radii(Internals.rowsOf(found.pair().pooled()), 0.2, run);
    Reaches sorted = new Reaches(Internals.rowsOf(found.pair()), radii);
    double floor = Math.max(sorted.median(), 1);
    sorted
        .gaps(floor, floor, false)
        .filter(gap -> sorted.sharesBeyond(gap).eps() <= 0.5)
        .min()
        .ifPresent(gap -> found.mark(row -> radii[row] > gap));
  }
}
