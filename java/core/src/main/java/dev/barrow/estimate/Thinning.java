package dev.barrow.estimate;

import dev.barrow.ColumnScale;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Isolation;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Matrices;
import java.util.stream.IntStream;

/** Some rows that stand for a sample, and their numbers there. A heavy row may come twice. */
@SuppressWarnings("ArrayRecordComponent")
record Thinning(Sample sample, int[] rows) {
  /** Drawn evenly from the farthest to the nearest, they have no more far junk than the whole. */
  static Thinning of(Sample data, ColumnScale scale, int most, Run run) {
    HeldRows all = Internals.rowsOf(data);
    int[] rows = all.rowsWithMass();
    if (rows.length <= most) {
      return new Thinning(data.select(rows), rows);
    }
    double[] units = IntStream.range(0, data.dimension()).mapToDouble(scale::unit).toArray();
    double[] squares =
        new Matrices(run.device()).mappedSquares(all, scale.centres(), units, new double[0]);
    rows = Indices.evenlyByMass(Indices.largestFirst(squares), all, most);
    return new Thinning(Sample.of(data.select(rows).toArray(), data.dimension()), rows);
  }

  /** Returns the masses without the most isolated rows, of which half as many again as ε go. */
  static double[] withoutIsolated(Sample scaled, double eps, Run run) {
    double[] masses = scaled.masses();
    if (eps > 0) {
      double[] radii = Isolation.radii(Internals.rowsOf(scaled), eps, run);
      for (int row : Indices.largestUpTo(radii, masses, Math.min(1.5 * eps, 0.5))) {
        masses[row] = 0;
      }
    }
    return masses;
  }
}
