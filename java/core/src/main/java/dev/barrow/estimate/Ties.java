package dev.barrow.estimate;

import dev.barrow.ColumnScale;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Numbers;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What tied values say of each column of a sample. Ties make a variance small beside the column's
 * ordinary values, so a cutoff that followed the variance would take those for junk.
 *
 * @param scale a unit for each column that junk cannot sway, however few rows leave a common value
 * @param slacks the variance that a cutoff adds to each column, which is 0 without ties
 * @param blurs the variance of noise that would just fill each column's gaps
 */
@SuppressWarnings("ArrayRecordComponent")
record Ties(ColumnScale scale, double[] slacks, double[] blurs) {
  /** So many rows show every value that has a share of 0.1%. */
  private static final int MOST_ROWS = 20_000;

  /** From about this share at one value, repeated cutoffs shrink a normal column without end. */
  private static final double COMMON_SHARE = 0.25;

  /** The 0.999 quantile of a normal variable's size. */
  private static final double ORDINARY_DEVIATIONS = 3.3;

  /** Junk must outnumber the rows beside a common value nine times to pass for them. */
  private static final double NEAREST_SHARE = 0.1;

  /** Beside the junk, values that occur once may have this share of a discrete column. */
  private static final double RARE_SHARE = 0.05;

  /** Allows for junk of the share {@code eps}. */
  static Ties of(Sample data, double eps) {
    ColumnScale usual = ColumnScale.of(data);
    int[] rows = Seeds.atMost(MOST_ROWS, Internals.rowsOf(data).rowsWithMass(), Seeds.fast(0, 0));
    double[] shares = Moments.sharesOf(Arrays.stream(rows).mapToDouble(data::mass).toArray());
    double[] spreads = usual.spreads();
    double[] slacks = new double[spreads.length];
    double[] blurs = new double[spreads.length];
    double[] values = new double[rows.length];
    for (int column = 0; column < spreads.length; column++) {
      Run.checkInterrupted();
      for (int i = 0; i < rows.length; i++) {
        values[i] = data.get(rows[i], column) + 0.0;
      }
      Levels levels = Levels.of(values, shares, data.isWeighted());
      int common = levels.commonest();
      double gap = 0;
      if (common >= 0 && levels.shares[common] > Math.max(COMMON_SHARE, Math.min(2 * eps, 0.5))) {
        gap = levels.usualDistanceFrom(common, eps);
        slacks[column] = levels.shares[common] * gap * gap;
        // The median absolute deviation is 0 here, and what stands in for it follows the junk.
        spreads[column] = levels.shares[common] > 0.5 && gap > 0 ? gap : spreads[column];
      }
      double step = Math.min(levels.step(eps), slacks[column] > 0 ? gap : spreads[column]);
      slacks[column] = Math.max(slacks[column], step * step / 4);
      blurs[column] = Math.pow(Math.max(step, gap), 2) / 12;
    }
    return new Ties(ColumnScale.of(usual.centres(), spreads), finite(slacks), finite(blurs));
  }

  private static double[] finite(double[] variances) {
    return Arrays.stream(variances).map(each -> Double.isFinite(each) ? each : 0).toArray();
  }

  /** Returns whether a column with this variance has gaps of half a standard deviation or more. */
  boolean isCoarse(int column, double variance) {
    return variance > 0 && 12 * blurs[column] >= variance / 4;
  }

  /** Returns the ties of the rows that {@link #scale} has been applied to. */
  Ties scaled() {
    double[] ones = new double[slacks.length];
    Arrays.fill(ones, 1);
    return new Ties(ColumnScale.of(new double[ones.length], ones), scaled(slacks), scaled(blurs));
  }

  private double[] scaled(double[] variances) {
    return IntStream.range(0, variances.length)
        .mapToDouble(i -> variances[i] / scale.unit(i) / scale.unit(i))
        .toArray();
  }

  /** A column's different values, rising. It has none if no two rows can be tied. */
  private record Levels(double[] values, double[] shares, int[] counts) {
    static Levels of(double[] column, double[] rowShares, boolean isWeighted) {
      double[] sorted = Numbers.sorted(column);
      int size = 0;
      for (double value : sorted) {
        if (size == 0 || value != sorted[size - 1]) {
          sorted[size++] = value + 0.0;
        }
      }
      size = size == column.length && !isWeighted ? 0 : size;
      Levels levels = new Levels(Arrays.copyOf(sorted, size), new double[size], new int[size]);
      for (int row = 0; size > 0 && row < column.length; row++) {
        int level = Arrays.binarySearch(levels.values, column[row]);
        levels.shares[level] += rowShares[row];
        levels.counts[level]++;
      }
      return levels;
    }

    /** Returns −1 unless there are two values. */
    int commonest() {
      return values.length < 2
          ? -1
          : IntStream.range(0, values.length)
              .reduce((a, b) -> shares[b] > shares[a] * (1 + 1e-9) ? b : a)
              .orElseThrow();
    }

    /** Returns the least gap between repeated values, or 0 unless nearly all values repeat. */
    double step(double eps) {
      int[] repeated = Indices.where(values.length, level -> counts[level] > 1);
      if (Arrays.stream(repeated).mapToDouble(i -> shares[i]).sum() < 1 - eps - RARE_SHARE) {
        return 0;
      }
      return IntStream.range(1, repeated.length)
          .mapToDouble(i -> values[repeated[i]] - values[repeated[i - 1]])
          .min()
          .orElse(0);
    }

    /**
     * Returns the root mean square distance of the ordinary other values from one. Those grow
     * outwards from the nearest, until a gap. It is 0 if all others look like scattered junk.
     */
    double usualDistanceFrom(int common, double eps) {
      double[] distances = Arrays.stream(values).map(v -> Math.abs(v - values[common])).toArray();
      int[] farthestFirst = Indices.largestFirst(distances);
      double others = 1 - shares[common];
      double surelyClean = Math.max(NEAREST_SHARE * others, (others - eps) / 2);
      double mass = 0;
      double root = 0;
      double reach = 0;
      for (int place = values.length - 2; place >= 0; place--) {
        int level = farthestFirst[place];
        if (mass < surelyClean) {
          boolean mayBeJunk = others <= eps * (1 + 1e-9) && counts[level] == 1;
          reach = mayBeJunk ? reach : ORDINARY_DEVIATIONS * distances[level];
        } else if (distances[level] > reach) {
          break;
        }
        mass += shares[level];
        root = Math.hypot(root, Math.sqrt(shares[level]) * distances[level]);
        reach = reach > 0 ? Math.max(reach, ORDINARY_DEVIATIONS * root / Math.sqrt(mass)) : 0;
      }
      return reach > 0 ? root / Math.sqrt(mass) : 0;
    }
  }
}
