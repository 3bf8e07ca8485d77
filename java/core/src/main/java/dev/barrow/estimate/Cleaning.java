package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.Neighbours;
import dev.barrow.internal.bridge.RowPair;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/** A sample on its way into a family: rows lose mass and, if that is not enough, move. */
abstract class Cleaning {
  final double[] kept;
  final int width;
  final double order;
  final Matrices matrices;
  Sample rows;
  private final double[] masses;
  private final Run run;

  Cleaning(Sample sample, double order, Run run) {
    this.rows = Sample.of(sample.toArray(), sample.dimension());
    this.masses = sample.masses();
    this.kept = masses.clone();
    this.width = sample.dimension();
    this.order = order;
    this.run = run;
    this.matrices = new Matrices(run.device());
  }

  /** Looks at the kept rows anew, and returns the scale that they attain. */
  abstract double measure();

  /** Returns how much each kept row is to blame for that scale. */
  abstract double[] blame();

  /** Returns the rows after the shortest moves that bring the scale down to this one. */
  abstract double[] shrunkTo(double scale);

  /** With a bound of 0, it spends all of ε to make the scale small. */
  final CleanedSample run(double eps, double bound) {
    double left = eps;
    double scale = measure();
    while (scale > bound && left > 1e-12 * eps && eps > 0) {
      Run.checkInterrupted();
      left -= removeWorst(blame(), left, eps / 16);
      scale = measure();
    }
    double[] trimmed = MathArrays.ebeSubtract(masses, kept);
    if (scale <= bound || bound == 0) {
      return new CleanedSample(rows.withWeights(kept), trimmed, 0, scale);
    }
    Sample given = rows;
    double[] moved = shrunkTo(bound);
    rows = Sample.of(moved, width);
    // The moves shift the mean a little, and with it the scale.
    scale = measure();
    double[] mean = keptMean();
    double factor = Math.min(1, bound / scale);
    Arrays.setAll(
        moved,
        i -> moved[i] + (factor - 1) * (kept[i / width] > 0 ? moved[i] - mean[i % width] : 0));
    rows = Sample.of(moved, width);
    RowPair ends = Internals.rowsOf(new SamplePair(given, rows));
    double[] lengths = new double[kept.length];
    Arrays.setAll(lengths, row -> ends.distance(row, kept.length + row));
    return new CleanedSample(
        rows.withWeights(kept),
        trimmed,
        powerMean(lengths, order) * Math.pow(1 - eps, 1 / order),
        factor * scale);
  }

  /** Removes a batch of rows with nearly the most blame, and returns their mass. */
  private double removeWorst(double[] blame, double left, double batch) {
    int[] worst = Indices.largestPast(blame, kept, batch);
    double removed = 0;
    for (int row : worst) {
      // Rows of very different sizes hide each other, but a round for each would take too long.
      if (removed >= Math.min(left, batch)
          || (removed >= batch / 16 && blame[row] < blame[worst[0]] / 4)
          || (removed > 0 && blame[row] < blame[worst[0]] / 1e4)) {
        break;
      }
      double taken = kept[row] <= (left - removed) * (1 + 1e-9) ? kept[row] : left - removed;
      kept[row] -= taken;
      removed += taken;
    }
    return removed;
  }

  final double[] keptMean() {
    return matrices.mean(Internals.rowsOf(rows), Moments.sharesOf(kept));
  }

  /** Returns each kept row's distance from a point, and 0 for the others. */
  final double[] keptRadii(double[] centre) {
    double[] radii = Neighbours.from(centre, Internals.rowsOf(rows), run);
    Arrays.setAll(radii, row -> kept[row] > 0 ? radii[row] : 0);
    return radii;
  }

  /** Over the kept rows. Dividing by the largest keeps any power in range. */
  final double powerMean(double[] lengths, double power) {
    int[] used = Indices.where(kept.length, row -> kept[row] > 0);
    double largest = Arrays.stream(used).mapToDouble(row -> lengths[row]).max().orElseThrow();
    double sum =
        Arrays.stream(used)
            .mapToDouble(row -> kept[row] * Math.pow(lengths[row] / largest, power))
            .sum();
    return largest == 0 ? 0 : largest * Math.pow(sum / Arrays.stream(kept).sum(), 1 / power);
  }
}
