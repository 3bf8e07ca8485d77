package dev.barrow;

import dev.barrow.Curve.Point;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;

/**
 * Finds the largest trimming at which the length of the marginal move jumps by more than chance
 * would make it. The method is described in docs/curve.md.
 */
final class ElbowSearch {
  private static final double LEAST_JUMP = 1.7;

  /**
   * How many times its usual size a gap in a tail must be, and over how many ranks that is judged.
   */
  private static final double LEAST_SURPRISE = 6;

  private static final int TAIL_RANKS = 20;

  private static final int PROBES = 400;

  private final Settings settings;
  private final SamplePair pair;
  private final List<Point> points;
  private final Random random;

  /** The distance from each row of both samples to the nearest row of the other. */
  private final Supplier<double[]> reaches;

  ElbowSearch(Settings settings, SamplePair pair, List<Point> points, long seed) {
    this.settings = settings;
    this.pair = pair;
    this.points = points;
    this.random = Seeds.random(seed, 0);
    this.reaches =
        new Lazy<>(
            () ->
                Kernels.nearestLengths(
                    pair, new Run(settings.device(), settings.progress(), seed)));
  }

  Elbow find() {
    pair.check(settings.device());
    double rejectedDownTo = Double.POSITIVE_INFINITY;
    for (int first = 0; points.get(first).eps() > 0; first++) {
      double eps = points.get(first).eps();
      int last = first;
      while (points.get(last + 1).eps() >= eps - Math.min(0.005, 0.2 * eps)) {
        last++;
      }
      double below = lengthBefore(first);
      double above = lengthBefore(last + 1);
      if (last == first || eps >= rejectedDownTo || above < LEAST_JUMP * below) {
        continue;
      }
      double floor = resolution(below);
      if (above < LEAST_JUMP * floor) {
        continue;
      }
      Elbow elbow = judge(first, last, Math.max(below, floor), above);
      if (elbow.eps() > 0) {
        return elbow;
      }
      rejectedDownTo = points.get(last).eps();
    }
    return Elbow.NONE;
  }

  /** Where between two tried lengths the curve reached this point, as well as that is known. */
  private double lengthBefore(int point) {
    double length = points.get(point).length();
    return point == 0 ? length : Math.sqrt(points.get(point - 1).length()) * Math.sqrt(length);
  }

  private Elbow judge(int first, int last, double below, double above) {
    double middle = Math.sqrt(below) * Math.sqrt(above);
    double edge = Math.min(1.5 * below, middle);
    int corner = first;
    while (corner < last && points.get(corner).length() < edge) {
      corner++;
    }
    double eps = points.get(corner).eps();
    if (sharesBeyond(edge).eps() < 0.75 * eps) {
      // The trimmed rows have neighbours in the other sample, only too few.
      boolean isReal =
          Shuffles.onlyTheSamplesCross(
              settings, pair, random, eps / 1.25, Math.min(middle, 3 * below));
      return isReal ? new Elbow(eps, eps, eps) : Elbow.NONE;
    }
    Elbow isolated = sharesBeyond(lastSurprisingGap(edge, resolution(below)));
    // The isolated rows place the corner more exactly than the lengths that were tried.
    return isolated.eps() < 0.75 * eps ? Elbow.NONE : isolated;
  }

  private Elbow sharesBeyond(double reach) {
    double[] all = reaches.get();
    int split = pair.first().size();
    double first = pair.first().weights().massOf(row -> all[row] > reach);
    double second = pair.second().weights().massOf(row -> all[split + row] > reach);
    return new Elbow(Math.max(first, second), first, second);
  }

  /**
   * Returns the lower end of the lowest gap among the reaches, ending above {@code edge}, that a
   * tail would not make. In a power-law tail of index α, the k-th log gap from the top times k is
   * exponential with mean 1/α, so the gaps that follow say what to expect.
   */
  private double lastSurprisingGap(double edge, double floor) {
    double[] sorted = reaches.get().clone();
    Arrays.sort(sorted);
    IntToDoubleFunction reachAt =
        rank -> Math.max(floor, sorted[Math.max(0, sorted.length - rank)]);
    IntToDoubleFunction gapAt =
        rank -> Math.log(reachAt.applyAsDouble(rank) / reachAt.applyAsDouble(rank + 1));
    double lowerEnd = Double.POSITIVE_INFINITY;
    for (int rank = 1; rank < sorted.length && reachAt.applyAsDouble(rank) > edge; rank++) {
      if (gapAt.applyAsDouble(rank) < Math.log(LEAST_JUMP)) {
        continue;
      }
      double usual = 0;
      for (int next = rank + 1;
          next <= rank + TAIL_RANKS && reachAt.applyAsDouble(next + 1) > 0;
          next++) {
        usual += next * gapAt.applyAsDouble(next) / TAIL_RANKS;
      }
      if (rank * gapAt.applyAsDouble(rank)
          >= LEAST_SURPRISE * Math.max(0.25, Math.min(usual, 1.5))) {
        lowerEnd = reachAt.applyAsDouble(rank + 1);
      }
    }
    return lowerEnd;
  }

  /**
   * A short distance between two rows of one sample that both have counterparts within {@code
   * reach}. Jumps among shorter lengths are grain, and on a grid so is the first step.
   */
  private double resolution(double reach) {
    double[] lengths = new double[PROBES];
    int positive = 0;
    boolean hasTies = false;
    for (int probe = 0; probe < PROBES; probe++) {
      Sample sample = probe % 2 == 0 ? pair.first() : pair.second();
      int offset = probe % 2 * pair.first().size();
      int a = random.nextInt(sample.size());
      int b = random.nextInt(sample.size());
      double aReach = reaches.get()[offset + a];
      if (sample.mass(a) == 0
          || sample.mass(b) == 0
          || Math.max(aReach, reaches.get()[offset + b]) > 2 * reach) {
        continue;
      }
      hasTies |= aReach == 0;
      lengths[positive] = sample.distance(a, sample, b);
      positive += lengths[positive] > 0 ? 1 : 0;
    }
    Arrays.sort(lengths, 0, positive);
    double usual = lengths[positive * 15 / 100];
    return hasTies ? Math.max(usual, 2 * lengths[0]) : usual;
  }
}
