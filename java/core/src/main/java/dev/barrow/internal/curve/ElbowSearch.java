package dev.barrow.internal.curve;

import dev.barrow.internal.Lazy;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.CurvePoint;
import dev.barrow.internal.bridge.Neighbours;
import dev.barrow.internal.bridge.RowPair;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Finds the largest trimming at which the length of the marginal move jumps by more than chance
 * would make it. The method is described in docs/curve.md.
 */
public final class ElbowSearch {
  /**
   * Says whether the trimmed samples must move mass further than a length, while no permutation
   * must.
   */
  public interface CrossingTest {
    boolean onlyTheSamplesCross(Random random, double eps, double length);
  }

  private static final Shares NONE = new Shares(0, 0);

  private final CrossingTest crossing;
  private final RowPair pair;
  private final List<CurvePoint> points;
  private final Random random;

  private final Supplier<NeighbourDistances> neighbourDistances;

  public ElbowSearch(RowPair pair, List<CurvePoint> points, CrossingTest crossing, Run run) {
    this.crossing = crossing;
    this.pair = pair;
    this.points = points;
    this.random = Seeds.random(run.seed(), 0);
    this.neighbourDistances =
        new Lazy<>(() -> new NeighbourDistances(pair, Neighbours.nearest(pair, run)));
  }

  public Shares find() {
    pair.checked();
    double rejectedDownTo = Double.POSITIVE_INFINITY;
    for (int first = 0; points.get(first).eps() > 0; first++) {
      double eps = points.get(first).eps();
      int last = first;
      while (points.get(last + 1).eps() >= eps - Math.min(0.005, 0.2 * eps)) {
        last++;
      }
      double below = lengthBefore(first);
      double above = lengthBefore(last + 1);
      if (last == first || eps >= rejectedDownTo || above < NeighbourDistances.LEAST_JUMP * below) {
        continue;
      }
      double floor = resolution(below);
      if (above < NeighbourDistances.LEAST_JUMP * floor) {
        continue;
      }
      Shares elbow = judge(first, last, Math.max(below, floor), above);
      if (elbow.eps() > 0) {
        return elbow;
      }
      rejectedDownTo = points.get(last).eps();
    }
    return NONE;
  }

  /** Where between two tried lengths the curve reached this point, as well as that is known. */
  private double lengthBefore(int point) {
    double length = points.get(point).length();
    return point == 0 ? length : Math.sqrt(points.get(point - 1).length()) * Math.sqrt(length);
  }

  private Shares judge(int first, int last, double below, double above) {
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
          crossing.onlyTheSamplesCross(random, eps / 1.25, Math.min(middle, 3 * below));
      return isReal ? new Shares(eps, eps) : NONE;
    }
    Shares isolated =
        sharesBeyond(
            neighbourDistances
                .get()
                .gaps(edge, resolution(below))
                .min()
                .orElse(Double.POSITIVE_INFINITY));
    // The isolated rows place the corner more exactly than the lengths that were tried.
    return isolated.eps() < 0.75 * eps ? NONE : isolated;
  }

  private double resolution(double radius) {
    return neighbourDistances.get().resolution(radius, random);
  }

  private Shares sharesBeyond(double radius) {
    return neighbourDistances.get().sharesBeyond(radius);
  }
}
