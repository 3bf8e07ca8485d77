package dev.barrow.internal.statistics;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Both sides' rows in the same bins. Without weights, a test needs only their counts. */
public final class Bins {
  /** Each row's bin and weight, the reference's rows first. */
  @SuppressWarnings("ArrayRecordComponent")
  private record WeightedRows(int[] bins, double[] weights) {}

  /** Both sides' rows together must fit an int. */
  private static final int MOST_ROWS = 1_000_000_000;

  private final int[][] counts;
  private final int[] rows = new int[2];
  private final double[][] shares = new double[2][];
  private final double[] effectiveRows = new double[2];
  private final @Nullable WeightedRows weighted;

  /** Takes each side's count in each bin. */
  public Bins(int[][] counts) {
    this(counts, null);
  }

  private Bins(int[][] counts, @Nullable WeightedRows weighted) {
    this.counts = counts;
    this.weighted = weighted;
    for (int side = 0; side < 2; side++) {
      double[] masses = new double[counts[side].length];
      for (int bin = 0; bin < masses.length; bin++) {
        rows[side] += counts[side][bin];
        masses[bin] = weighted == null ? counts[side][bin] : 0;
      }
      double total = rows[side];
      double squares = rows[side];
      if (weighted != null) {
        total = 0;
        squares = 0;
        for (int row = side * rows[0]; row < side * rows[0] + rows[side]; row++) {
          double weight = weighted.weights()[row];
          masses[weighted.bins()[row]] += weight;
          total += weight;
          squares += weight * weight;
        }
      }
      for (int bin = 0; total > 0 && bin < masses.length; bin++) {
        masses[bin] /= total;
      }
      shares[side] = masses;
      effectiveRows[side] = squares > 0 ? total * total / squares : 0;
    }
  }

  /** Takes each side's rows' bins and, unless they are all equal, their weights. */
  public static Bins ofRows(int size, int[][] bins, double @Nullable [][] weights) {
    int[][] counts = new int[2][size];
    for (int side = 0; side < 2; side++) {
      for (int bin : bins[side]) {
        counts[side][bin]++;
      }
    }
    if (weights == null) {
      return new Bins(counts);
    }
    int[] pooledBins = Arrays.copyOf(bins[0], bins[0].length + bins[1].length);
    double[] pooledWeights = Arrays.copyOf(weights[0], pooledBins.length);
    System.arraycopy(bins[1], 0, pooledBins, bins[0].length, bins[1].length);
    System.arraycopy(weights[1], 0, pooledWeights, bins[0].length, bins[1].length);
    return new Bins(counts, new WeightedRows(pooledBins, pooledWeights));
  }

  /** Returns a count among so many rows as if those were at most a billion. No row vanishes. */
  public static int limited(long count, long rows) {
    return (int) (rows <= MOST_ROWS ? count : Math.ceil((double) count / rows * MOST_ROWS));
  }

  /** Returns these bins in this order and then, if they have any rows, all the others as one. */
  public Bins keeping(int[] kept) {
    int[] places = new int[size()];
    Arrays.fill(places, kept.length);
    int keptRows = 0;
    for (int place = 0; place < kept.length; place++) {
      places[kept[place]] = place;
      keptRows += count(kept[place]);
    }
    int[][] merged = new int[2][kept.length + (keptRows < rows() ? 1 : 0)];
    for (int bin = 0; bin < places.length; bin++) {
      for (int side = 0; side < 2 && count(bin) > 0; side++) {
        merged[side][places[bin]] += counts[side][bin];
      }
    }
    return new Bins(
        merged,
        weighted == null
            ? null
            : new WeightedRows(
                Arrays.stream(weighted.bins()).map(bin -> places[bin]).toArray(),
                weighted.weights()));
  }

  public int size() {
    return counts[0].length;
  }

  public int rows(int side) {
    return rows[side];
  }

  public int rows() {
    return rows[0] + rows[1];
  }

  public int count(int side, int bin) {
    return counts[side][bin];
  }

  public int count(int bin) {
    return counts[0][bin] + counts[1][bin];
  }

  /** Returns a bin's share of its side's mass. */
  public double share(int side, int bin) {
    return shares[side][bin];
  }

  public boolean hasBothSides() {
    return rows[0] > 0 && rows[1] > 0;
  }

  /** Returns 1/n + 1/m, the variance of a difference of the sides' means of a standard score. */
  public double noise() {
    return 1 / effectiveRows[0] + 1 / effectiveRows[1];
  }

  /** Returns the statistic of a score that is given for each bin. */
  public ScoreSum sumOf(double[] scores) {
    if (weighted == null) {
      return ScoreSum.ofBins(scores, counts[0], counts[1]);
    }
    double[] ofRows = new double[weighted.bins().length];
    int[] bins = weighted.bins();
    Arrays.setAll(ofRows, row -> scores[bins[row]]);
    return ScoreSum.ofRows(ofRows, weighted.weights(), rows[0]);
  }

  /**
   * Tests whether the bins from {@code begin} to before {@code end} have one share on both sides.
   */
  public double logPOfShare(int begin, int end) {
    if (weighted != null) {
      double[] isInside = new double[size()];
      Arrays.fill(isInside, begin, end, 1);
      return sumOf(isInside).logP();
    }
    int reference = 0;
    int current = 0;
    for (int bin = begin; bin < end; bin++) {
      reference += counts[0][bin];
      current += counts[1][bin];
    }
    return Hypergeometric.logTwoSided(reference, current, rows[0], rows[1]);
  }

  /** Returns Cohen's h of one bin's share, with the sampling noise taken out. */
  public double sizeOfShare(int bin) {
    return Sizes.ofShares(share(0, bin), share(1, bin), noise());
  }

  /**
   * Returns whether a set of so many pooled rows is worth a test: if it or its complement is
   * smaller, not even one that lay all on one side would stand out.
   */
  public boolean isTestable(int count) {
    double smallerShare = (double) Math.min(rows[0], rows[1]) / rows();
    return hasBothSides()
        && Math.min(count, rows() - count) * Math.log(smallerShare) < Math.log(0.01);
  }
}
