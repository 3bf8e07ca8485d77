package dev.barrow.internal.statistics;

import dev.barrow.internal.SortedColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Two samples of numbers in bins of their pooled ranks, and the tests and sizes of their
 * difference. Up to 2,048 pooled rows, each distinct value has a bin of its own.
 */
public final class BinnedNumbers {
  private static final int MOST_BINS = 2048;

  /** The pooled shares at which the distribution functions are compared, closer in the tails. */
  private static final double[] CUTS = {
    0.001, 0.005, 0.015, 0.03, 0.06, 0.12, 0.25, 0.5, 0.75, 0.88, 0.94, 0.97, 0.985, 0.995, 0.999
  };

  /** A size leaves out this pooled share of each tail, where one row could make it any length. */
  private static final double TRIMMED_TAIL = 0.005;

  /** The largest value in each bin. */
  private final double[] edges;

  private final Bins bins;
  private final double[] normalScores;
  private final double unit;
  private final double size;

  /** Bins two sides' finite values, of which there is at least one. */
  public static BinnedNumbers of(SortedSides sorted) {
    return of(sorted, new double[2][0], null);
  }

  /**
   * Like {@link #of(SortedSides)}, for rows that may differ in weight.
   *
   * @param values the same values, in the order of their weights
   * @param weights null if they are all equal
   */
  public static BinnedNumbers of(
      SortedSides sorted, double[][] values, double @Nullable [][] weights) {
    return new BinnedNumbers(sorted, values, weights);
  }

  private BinnedNumbers(SortedSides sorted, double[][] values, double @Nullable [][] weights) {
    PooledBins pooled = new PooledBins(sorted, MOST_BINS);
    edges = pooled.edges();
    bins = weights == null ? pooled.counted() : weighed(values, weights);
    normalScores = new double[edges.length];
    double passed = 0;
    for (int bin = 0; bin < edges.length; bin++) {
      normalScores[bin] = Normal.score((passed + bins.count(bin) / 2.0) / bins.rows());
      passed += bins.count(bin);
    }
    unit = unitOf(bins.rows(0) > 0 ? 0 : 1);
    size = bins.hasBothSides() ? Math.max(area(TRIMMED_TAIL, bins.noise()), sizeOfDominant()) : 0;
  }

  private Bins weighed(double[][] values, double @Nullable [][] weights) {
    int[][] binsOfRows = new int[2][];
    Arrays.setAll(binsOfRows, side -> Arrays.stream(values[side]).mapToInt(this::binOf).toArray());
    return Bins.ofRows(edges.length, binsOfRows, weights);
  }

  private int binOf(double value) {
    int place = Arrays.binarySearch(edges, value + 0.0);
    return place >= 0 ? place : -place - 1;
  }

  private double unitOf(int side) {
    double[] masses = new double[edges.length];
    Arrays.setAll(masses, bin -> bins.share(side, bin));
    SortedColumn column = SortedColumn.ofSorted(edges, masses);
    return SortedColumn.unitOf(column.median(), column.spread());
  }

  /** Returns the reference's robust standard deviation, or if it is constant its size or 1. */
  public double unit() {
    return unit;
  }

  /** Returns a side's lower quantile, or NaN if it has no values. */
  public double quantile(int side, double share) {
    double passed = 0;
    for (int bin = 0; bin < edges.length; bin++) {
      passed += bins.share(side, bin);
      if (passed >= share * (1 - 1e-11)) {
        return edges[bin];
      }
    }
    return Double.NaN;
  }

  /** Returns a side's share of values up to this edge of a bin. */
  public double shareUpTo(int side, double edge) {
    double passed = 0;
    for (int bin = 0; bin < edges.length && edges[bin] <= edge; bin++) {
      passed += bins.share(side, bin);
    }
    return Math.min(1, passed);
  }

  public int distinctValues() {
    return edges.length;
  }

  /** Returns whether enough values differ from the commonest one for a test to tell anything. */
  public boolean isTestable() {
    int commonest = 0;
    for (int bin = 0; bin < edges.length; bin++) {
      commonest = Math.max(commonest, bins.count(bin));
    }
    return bins.isTestable(Math.min(bins.rows() / 2, bins.rows() - commonest));
  }

  /** Van der Waerden's test, or for two values Fisher's. */
  public double logPOfLocation() {
    return edges.length == 2 ? bins.logPOfShare(0, 1) : bins.sumOf(normalScores).logP();
  }

  /** Returns the signed change of the mean normal score, or 0 if a side is empty. */
  public double shift() {
    return bins.hasBothSides() ? bins.sumOf(normalScores).deviate() * Math.sqrt(bins.noise()) : 0;
  }

  /** Klotz's test. */
  public double logPOfScale() {
    double[] squares = new double[edges.length];
    Arrays.setAll(squares, bin -> normalScores[bin] * normalScores[bin]);
    return bins.sumOf(squares).logP();
  }

  /** The largest value on the lower side of a cut, and the test of the share up to it. */
  public record Cut(double edge, double logP) {}

  /** Returns the most surprising of the cuts, with its p-value corrected for their number. */
  public Cut sharpestCut() {
    Cut best = new Cut(edges[0], 0);
    int tests = 0;
    int next = 0;
    int passed = 0;
    for (int bin = 0; bin + 1 < edges.length && next < CUTS.length; bin++) {
      passed += bins.count(bin);
      // A heavy last value is cut off too, or an upper limit would hide all that lies below it.
      if (passed < CUTS[next] * bins.rows() && bin + 2 < edges.length) {
        continue;
      }
      while (next < CUTS.length && passed >= CUTS[next] * bins.rows()) {
        next++;
      }
      if (bins.isTestable(passed)) {
        tests++;
        double logP = bins.logPOfShare(0, bin + 1);
        best = logP < best.logP() ? new Cut(edges[bin], logP) : best;
      }
    }
    return new Cut(best.edge(), Math.min(0, best.logP() + Math.log(Math.max(1, tests))));
  }

  /** Returns the Wasserstein distance of order 1, in {@link #unit}s, or NaN if a side is empty. */
  public double distance() {
    return bins.hasBothSides() ? area(0, 0) : Double.NaN;
  }

  /**
   * Returns that distance without the outermost tails and the sampling noise. Where most of the
   * reference has one value, it is at least Cohen's h of that value's share.
   */
  public double size() {
    return size;
  }

  /** Returns the value that at least half of the reference has, or NaN. */
  public double dominantValue() {
    for (int bin = 0; bin < edges.length; bin++) {
      if (bins.share(0, bin) >= 0.5) {
        return edges[bin];
      }
    }
    return Double.NaN;
  }

  /** Returns Cohen's h of that value's share, or 0 if there is none. */
  public double sizeOfDominant() {
    double value = dominantValue();
    return Double.isNaN(value)
        ? 0
        : Sizes.ofShares(shareOf(0, value), shareOf(1, value), bins.noise());
  }

  /** Returns a side's share of one value, however many digits it was written with. */
  public double shareOf(int side, double value) {
    double slack = Math.min(Rounding.slackOf(value), unit / 100);
    return shareUpTo(side, value + slack) - shareUpTo(side, Math.nextDown(value - slack));
  }

  /** The area between the distribution functions. */
  private double area(double trimmed, double noise) {
    double area = 0;
    double difference = 0;
    double pooled = 0;
    for (int bin = 0; bin + 1 < edges.length; bin++) {
      difference += bins.share(1, bin) - bins.share(0, bin);
      pooled += (double) bins.count(bin) / bins.rows();
      double height = Sizes.withoutNoise(difference, pooled * (1 - pooled) * noise);
      if (pooled >= trimmed && pooled <= 1 - trimmed && height > 1e-12) {
        area += height * Math.min(1e100, (edges[bin + 1] - edges[bin]) / unit);
      }
    }
    return area;
  }
}
