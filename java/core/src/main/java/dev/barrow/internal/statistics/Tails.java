package dev.barrow.internal.statistics;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Searches one tail of pooled values for a set of outermost rows that nearly all come from one
 * side. Distances count from the pooled median, and are at least one robust standard deviation.
 */
public final class Tails {
  /** A set is junk only up to this share of its side. More than that is a change. */
  public static final double MOST_JUNK = 0.1;

  /** A gap separates if the distance beyond it is this many times the distance before it. */
  private static final double GAP = 1.5;

  /** How many times commoner a set must be on its own side: beyond a gap, and without one. */
  private static final double SEPARATED_EXCESS = 5;

  private static final double RUN_EXCESS = 10;

  /** The search goes on for so many rows of the other side after a set has stopped being pure. */
  private static final int PATIENCE = 20;

  /** So many of the next values show how heavy a tail is. */
  private static final int HILL_ROWS = 30;

  private static final int FEWEST_HILL_ROWS = 5;

  /** No tail is taken for lighter than a power law of index 10, since ties can make it seem so. */
  private static final double LEAST_HEAVINESS = 0.1;

  /** The few other values of a column that is mostly one value often span several decades. */
  private static final double SPARSE_HEAVINESS = 0.5;

  /** A row that only its gap speaks against lies at least so many standard deviations out. */
  private static final double LEAST_FAR = 10;

  /** A tail that ends within so many standard deviations is as light as a normal one. */
  private static final double LIGHT_TAIL = 5.5;

  /** A heavier one is lumpier than a power law, so a row must be this many times as far out. */
  private static final double FAR_GAP = 3;

  /** No run with a larger logarithm of its p-value passes the correction. */
  private static final double WORTH_TRIMMING = -5;

  private static final int MOST_TRIMMED = 50;

  /**
   * A long reference's far rows are its own history. They are listed only if the current table
   * would have lacked them all with no more than this chance.
   */
  private static final double TELLING_ABSENCE = 0.75;

  /** Why a set stands out. */
  public enum Basis {
    /** It lies beyond a gap, and too much of it is from one side. */
    SEPARATED,
    /** It has too few rows for that, but lies beyond a gap that such a tail would not make. */
    FAR,
    /** It has no gap, and too much of it is from one side. */
    RUN
  }

  /**
   * The rows whose value is {@code edge} or lies farther out.
   *
   * @param depth how many times as far from the centre its middle row is as the next row inside
   * @param logP corrected for the search along this tail, but not for the other tails or side
   * @param logRank adds the evidence of the gap, to choose among sets that overlap
   */
  public record Tail(
      Basis basis, int side, double edge, double depth, double logP, double logRank) {}

  /** A set that ends between two distinct values. */
  private record Cut(int own, int other, double edge, double logGap, boolean isGap) {}

  private final SortedSides values;
  private final int direction;
  private final int[] sizes;
  private final double centre;
  private final double unit;
  private final boolean isMostlyTied;
  private final List<Tail> found = new ArrayList<>();
  private int gaps;

  /**
   * Searches the upper tail for a direction of 1, and the lower one for -1.
   *
   * @param sizes each side's rows, with those that have no value
   */
  public Tails(SortedSides values, int direction, int[] sizes) {
    this.values = values;
    this.direction = direction;
    this.sizes = sizes;
    centre = values.size() == 0 ? 0 : values.pooledQuantile(0.5);
    unit = values.size() == 0 ? 0 : values.pooledSpread();
    isMostlyTied =
        2L * (values.countWithin(0, centre, centre) + values.countWithin(1, centre, centre))
            > values.size();
    for (int side = 0; side < 2 && unit > 0 && values.size(1 - side) > 0; side++) {
      List<Cut> cuts = cutsOf(side);
      addSeparated(side, cuts);
      addRun(side, cuts);
    }
  }

  public List<Tail> found() {
    return found;
  }

  /** Returns how many separated sets were large enough to be tested, counting each side's. */
  public int gaps() {
    return gaps;
  }

  /** Returns a side's value that {@code passed} others lie beyond, turned to rise outwards. */
  private double outward(int side, int passed) {
    int size = values.size(side);
    if (passed >= size) {
      return Double.NEGATIVE_INFINITY;
    }
    return direction > 0 ? values.get(side, size - 1 - passed) : -values.get(side, passed);
  }

  /** Counts on past a side's values at an edge. Only ties need a search. */
  private int passedAt(int side, int passed, double edge) {
    if (outward(side, passed) != edge) {
      return passed;
    }
    return outward(side, passed + 1) != edge
        ? passed + 1
        : passed + values.countWithin(side, direction * edge, direction * edge);
  }

  private double distanceOf(double outward) {
    return Math.clamp((outward - direction * centre) / unit, 1, 1e300);
  }

  /** Lists the sets that end at a gap, or just before a row of the other side. */
  private List<Cut> cutsOf(int side) {
    List<Cut> cuts = new ArrayList<>();
    int own = 0;
    int other = 0;
    double edge = Math.max(outward(0, 0), outward(1, 0));
    while (edge > direction * centre
        && own <= 2 * MOST_JUNK * sizes[side]
        && excessOf(side, own, other - PATIENCE) >= SEPARATED_EXCESS) {
      own = passedAt(side, own, edge);
      other = passedAt(1 - side, other, edge);
      double next = Math.max(outward(side, own), outward(1 - side, other));
      // Negative values among positive ones are apart however near they lie, as -1 for "unknown".
      boolean changesSign = direction < 0 && edge > 0 && next <= 0 && isApart(edge, own + other);
      boolean isGap = changesSign || distanceOf(edge) >= GAP * distanceOf(next);
      if (isGap || outward(1 - side, other) == next) {
        double logGap = Math.log(distanceOf(edge) / distanceOf(next));
        cuts.add(new Cut(own, other, direction * edge, logGap, isGap));
      }
      edge = next;
    }
    return cuts;
  }

  /** A tail that merely runs on past zero has many values, and a placeholder has one. */
  private boolean isApart(double edge, int rows) {
    return 2 * (values.countWithin(0, -edge, -edge) + values.countWithin(1, -edge, -edge)) > rows;
  }

  private double excessOf(int side, int own, int other) {
    return other <= 0
        ? Double.POSITIVE_INFINITY
        : (double) own / sizes[side] / ((double) other / sizes[1 - side]);
  }

  private double logPOfSides(int side, int own, int other) {
    return Hypergeometric.logAtLeast(own, other, values.size(side), values.size(1 - side));
  }

  private void addSeparated(int side, List<Cut> cuts) {
    @Nullable Cut best = null;
    double least = 0;
    for (Cut cut : cuts) {
      if (!cut.isGap() || cut.own() > Math.max(1, MOST_JUNK * sizes[side])) {
        continue;
      }
      int rows = Math.min(cut.own() + cut.other(), values.size(side));
      gaps += logPOfSides(side, rows, 0) < Math.log(0.05) ? 1 : 0;
      if (cut.own() > 0 && excessOf(side, cut.own(), cut.other()) >= SEPARATED_EXCESS) {
        double logP = logRankOf(side, cut);
        best = logP < least ? cut : best;
        least = Math.min(least, logP);
      }
    }
    if (best == null) {
      return;
    }
    double logP = logPOfSides(side, best.own(), best.other());
    found.add(tailOf(Basis.SEPARATED, side, best, logP));
    // Far rows of real tables come in clusters, so several count as one.

    if (best.other() == 0 && isFar(best) && (side == 1 || logP <= Math.log(TELLING_ABSENCE))) {
      found.add(tailOf(Basis.FAR, side, best, logP + logPOfGap(best, 1) + logOfTurn(best.own())));
    }
  }

  private boolean isFar(Cut cut) {
    double distance = distanceOf(direction * cut.edge());
    double next = distance / Math.exp(cut.logGap());
    return distance >= LEAST_FAR && (next <= LIGHT_TAIL || distance >= FAR_GAP * next);
  }

  private Tail tailOf(Basis basis, int side, Cut cut, double logP) {
    double middle = outward(side, cut.own() / 2) - direction * centre;
    double next =
        Math.max(outward(side, cut.own()), outward(1 - side, cut.other())) - direction * centre;
    return new Tail(
        basis, side, cut.edge(), middle / Math.max(0, next), logP, logRankOf(side, cut));
  }

  /** The k-th of a series of tests gets the share 1 / (k (k + 1)) of the error rate. */
  private static double logOfTurn(int turn) {
    return Math.log(turn * (turn + 1.0));
  }

  /**
   * In a power-law tail, k times the k-th gap between logarithms is exponential, with a mean that
   * Hill's estimator takes from the values that follow.
   */
  private double logPOfGap(Cut cut, int rank) {
    int passed = cut.own() + cut.other();
    double weightedGaps = 0;
    int count = 0;
    for (; count < HILL_ROWS && passed + count + 1 < values.size() / 2; count++) {
      double outer = distanceOf(pooledOutward(passed + count));
      if (pooledOutward(passed + count) <= direction * centre) {
        break;
      }
      weightedGaps +=
          (passed + count + 1) * Math.log(outer / distanceOf(pooledOutward(passed + count + 1)));
    }
    if (count < FEWEST_HILL_ROWS) {
      return 0;
    }
    double total =
        Math.max(weightedGaps, (isMostlyTied ? SPARSE_HEAVINESS : LEAST_HEAVINESS) * count);
    return -count * Math.log1p(rank * cut.logGap() / total);
  }

  private double pooledOutward(int passed) {
    return direction * values.pooled(direction > 0 ? values.size() - 1 - passed : passed);
  }

  private void addRun(int side, List<Cut> cuts) {
    @Nullable Cut best = null;
    double least = 0;
    for (Cut cut : cuts) {
      if (cut.own() > 1 && excessOf(side, cut.own(), cut.other()) >= RUN_EXCESS) {
        double logP = logPOfSides(side, cut.own(), cut.other()) + logOfTurn(cut.other() + 1);
        best = logP < least ? cut : best;
        least = Math.min(least, logP);
      }
    }
    if (best != null && best.own() <= MOST_JUNK * sizes[side]) {
      found.add(
          tailOf(Basis.RUN, side, least < WORTH_TRIMMING ? trimmed(side, best) : best, least));
    }
  }

  private double logRankOf(int side, Cut cut) {
    return logPOfSides(side, cut.own(), cut.other()) + logPOfGap(cut, cut.own() + cut.other());
  }

  /**
   * A run goes on through a few clean rows by chance. It ends better at a short gap before them.
   */
  private Cut trimmed(int side, Cut run) {
    Cut best = run;
    double least = logRankOf(side, run);
    int other = run.other();
    for (int own = run.own() - 1; own >= run.own() - Math.min(MOST_TRIMMED, run.own() / 4); own--) {
      double edge = outward(side, own - 1);
      while (other > 0 && outward(1 - side, other - 1) < edge) {
        other--;
      }
      double next = Math.max(outward(side, own), outward(1 - side, other));
      Cut cut =
          new Cut(
              own, other, direction * edge, Math.log(distanceOf(edge) / distanceOf(next)), false);
      double logRank = next < edge ? logRankOf(side, cut) : 0;
      best = logRank < least ? cut : best;
      least = Math.min(least, logRank);
    }
    return best;
  }
}
