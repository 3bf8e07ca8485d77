package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/** A sample on its way into a family: rows lose mass and, if that is not enough, move. */
abstract class Cleaning {
  final double[] rows;
  final double[] kept;
  final int width;
  final double order;
  private final double[] masses;

  Cleaning(Sample sample, double order) {
    this.rows = sample.toArray();
    this.masses = sample.masses();
    this.kept = masses.clone();
    this.width = sample.dimension();
    this.order = order;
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
      return new CleanedSample(Sample.of(rows, width).withWeights(kept), trimmed, 0, scale);
    }
    double[] given = rows.clone();
    System.arraycopy(shrunkTo(bound), 0, rows, 0, rows.length);
    // The moves shift the mean a little, and with it the scale.
    scale = measure();
    double[] mean = Moments.meanOf(rows, kept);
    double factor = Math.min(1, bound / scale);
    Arrays.setAll(
        rows, i -> rows[i] + (factor - 1) * (kept[i / width] > 0 ? rows[i] - mean[i % width] : 0));
    double[] lengths = new double[kept.length];
    Arrays.setAll(
        lengths,
        row -> kept[row] > 0 ? MathArrays.distance(rowOf(given, row), rowOf(rows, row)) : 0);
    return new CleanedSample(
        Sample.of(rows, width).withWeights(kept),
        trimmed,
        powerMean(lengths, order) * Math.pow(1 - eps, 1 / order),
        factor * scale);
  }

  /** Removes a batch of rows with nearly the most blame, and returns their mass. */
  private double removeWorst(double[] blame, double left, double batch) {
    int[] worst = Arrays.stream(Indices.largestFirst(blame)).filter(row -> kept[row] > 0).toArray();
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

  final double[] rowOf(double[] values, int row) {
    return Arrays.copyOfRange(values, row * width, (row + 1) * width);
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
