package dev.barrow;

import dev.barrow.Curve.Point;
import dev.barrow.presets.cpu.CpuNative;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Finds the largest trimming at which the length of the marginal move jumps by more than chance
 * would make it. The method is described in docs/curve.md.
 */
final class ElbowSearch {
  private static final double LEAST_JUMP = 1.7;

  /** The marginal length at rank k of a tail of index α jumps by R with probability R^(−αk). */
  private static final double LEAST_SURPRISE = 5;

  private static final int PROBES = 400;

  private final Settings settings;
  private final SamplePair pair;
  private final List<Point> points;
  private final Random random;

  /** The distance from each row of both samples to the nearest row of the other. */
  private final Supplier<double[]> reaches = new Lazy<>(this::findReaches);

  ElbowSearch(Settings settings, SamplePair pair, List<Point> points, long seed) {
    this.settings = settings;
    this.pair = pair;
    this.points = points;
    this.random = Frames.random(seed, 0);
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
    double edge = Math.min(1.5 * below, Math.sqrt(below) * Math.sqrt(above));
    int corner = first;
    while (corner < last && points.get(corner).length() < edge) {
      corner++;
    }
    double eps = points.get(corner).eps();
    double[] shares = new double[2];
    int isolated = 0;
    for (int row = 0; row < pair.rows(); row++) {
      if (reaches.get()[row] > edge) {
        shares[row < pair.first().size() ? 0 : 1] += pair.pooledMass(row);
        isolated++;
      }
    }
    if (Math.max(shares[0], shares[1]) < 0.75 * eps) {
      // The trimmed rows have neighbours in the other sample, only too few.
      boolean isReal = !Shuffles.needTrimming(settings, pair, random, eps / 1.25, edge);
      return isReal ? new Elbow(eps, eps, eps) : Elbow.NONE;
    }
    boolean isReal = isolated * tailIndex(first, below) * Math.log(above / below) >= LEAST_SURPRISE;
    return isReal ? new Elbow(eps, Math.min(eps, shares[0]), Math.min(eps, shares[1])) : Elbow.NONE;
  }

  /** How fast the marginal length falls over the rows just past the corner, between 1 and 3. */
  private double tailIndex(int corner, double length) {
    double eps = points.get(corner).eps();
    double wanted =
        Math.max(2 * eps, eps + 10.0 / Math.min(pair.first().size(), pair.second().size()));
    int past = corner;
    while (past > 0 && points.get(past).eps() < wanted) {
      past--;
    }
    double fall = Math.log(length / Math.max(points.get(past).length(), resolution(length)));
    return fall > 0 ? Math.max(1, Math.min(3, Math.log(points.get(past).eps() / eps) / fall)) : 3;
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
      for (int column = 0; column < sample.dimension(); column++) {
        lengths[positive] =
            Math.hypot(lengths[positive], sample.get(a, column) - sample.get(b, column));
      }
      positive += lengths[positive] > 0 ? 1 : 0;
    }
    Arrays.sort(lengths, 0, positive);
    double usual = lengths[positive * 15 / 100];
    return hasTies ? Math.max(usual, 2 * lengths[0]) : usual;
  }

  private double[] findReaches() {
    double[] lengths = Batch.results(() -> new double[pair.rows()]);
    settings.call(
        pair.work(),
        pair,
        (cpu, control) ->
            Statuses.check(
                message ->
                    CpuNative.findNearestLengths(
                        cpu, control, SamplePair.fieldsOf(List.of(pair)), lengths, message)));
    return lengths;
  }
}
