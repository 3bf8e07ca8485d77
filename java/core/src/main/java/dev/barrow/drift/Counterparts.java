package dev.barrow.drift;

import dev.barrow.Curve;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.TrimmingCurve;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Neighbours;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Finds the rows of two scaled samples, all with mass, that have no counterpart in the other. */
final class Counterparts {
  /** The arithmetic that one pass may spend on comparing rows. */
  private static final double WORK_PER_PASS = 3e9;

  private static final int MOST_ROWS_FOR_CURVE = 2000;

  private final Unmatched found;

  /** For the first sample's rows, and then the second's. */
  private final double[] lengths;

  private final Curve curve;

  Counterparts(SamplePair pair, Run run) {
    found = new Unmatched(pair);
    lengths =
        MathArrays.concatenate(
            reachesOf(pair.first(), pair.second(), run.step(0, 0.4)),
            reachesOf(pair.second(), pair.first(), run.step(0.4, 0.8)));
    IsolatedRows.markByReach(found, lengths, run.quiet());
    NewClusters clusters = new NewClusters(found, lengths);
    clusters.mark(0);
    clusters.mark(1);
    curve = curveOf(pair, run.step(0.8, 1));
    double marked = Math.max(found.shareOf(0), found.shareOf(1));
    // Where the elbow sees more than that, rows have neighbours, only too few.
    if (curve.elbow().eps()
        > 1.25 * marked + 3 * Math.sqrt(marked / MOST_ROWS_FOR_CURVE) + 1.0 / MOST_ROWS_FOR_CURVE) {
      IsolatedRows.markByRadius(found, run.quiet());
    }
  }

  /** Larger samples are thinned at random. */
  static Curve curveOf(SamplePair pair, Run run) {
    return TrimmingCurve.ofOrder(1)
        .withSeed(run.seed())
        .on(Internals.deviceOf(run))
        .withProgress(Internals.listenerOf(run))
        .trace(
            pair.first().atMost(MOST_ROWS_FOR_CURVE, run.random(0)),
            pair.second().atMost(MOST_ROWS_FOR_CURVE, run.random(1)));
  }

  /**
   * Every row meets as many of the others as the work allows. Those that stay farthest then meet
   * sixteen times as many, and so on, since their counterparts may be rare.
   */
  private static double[] reachesOf(Sample rows, Sample others, Run run) {
    double[] lengths = new double[rows.size()];
    Arrays.fill(lengths, Double.POSITIVE_INFINITY);
    int[] open = IntStream.range(0, rows.size()).toArray();
    for (int pass = 0; ; pass++) {
      int count =
          (int)
              Math.max(
                  128 << Math.min(4 * pass, 20),
                  WORK_PER_PASS / (rows.dimension() + 10) / open.length);
      Sample met = others.atMost(count, run.random(pass));
      double[] nearest =
          Neighbours.ranked(
              Internals.rowsOf(pass == 0 ? rows : rows.select(open)),
              Internals.rowsOf(met),
              0,
              run.step(pass / (pass + 2.0), (pass + 1) / (pass + 3.0)));
      for (int i = 0; i < open.length; i++) {
        lengths[open[i]] = Math.min(lengths[open[i]], nearest[i]);
      }
      if (met.size() == others.size()) {
        return lengths;
      }
      open = Indices.largestAmong(open, lengths, 1 + open.length / 16);
    }
  }

  Sample rest(int side) {
    int[] rows = found.matched(side);
    return rows.length == found.sampleOf(side).size()
        ? found.sampleOf(side)
        : found.sampleOf(side).select(rows);
  }

  /** {@code places} gives each row's place in the user's sample of {@code size} rows. */
  UnmatchedRows unmatched(int side, int[] places, int size) {
    double[] reaches = new double[size];
    for (int row = 0; row < places.length; row++) {
      reaches[places[row]] = lengths[found.pooled(side, row)];
    }
    return new UnmatchedRows(
        Arrays.stream(found.rowsOf(side, found::holds)).map(row -> places[row]).toArray(),
        found.shareOf(side),
        reaches);
  }

  Curve curve() {
    return curve;
  }
}
