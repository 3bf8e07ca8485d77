package dev.barrow;

import dev.barrow.internal.bridge.CurvePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The robust transport cost as a function of the trimmed share ε, from {@link TrimmingCurve#trace}.
 * Each point is exact. The function is convex and never rises, so between two points it lies at or
 * below the straight line that joins them.
 */
public final class Curve {

  private final List<CurvePoint> distinct = new ArrayList<>();
  private final Supplier<Elbow> elbow;

  /** The points come by rising length, and a corner may come several times. */
  Curve(List<CurvePoint> points, Supplier<Elbow> elbow) {
    for (CurvePoint point : points) {
      if (distinct.isEmpty() || point.eps() < distinct.getFirst().eps()) {
        distinct.addFirst(point);
      }
    }
    this.elbow = elbow;
  }

  /**
   * {@return the trimmed shares, in ascending order from 0} They are closer together where the
   * curve bends.
   */
  public double[] eps() {
    return distinct.stream().mapToDouble(CurvePoint::eps).toArray();
  }

  /**
   * {@return the cost, which is the distance to the power p, at each of the shares in {@link #eps}}
   */
  public double[] cost() {
    return distinct.stream().mapToDouble(CurvePoint::cost).toArray();
  }

  /**
   * {@return the share of outliers that the bend of the curve suggests} The first call computes it,
   * which may take 20 more exact solves.
   */
  public Elbow elbow() {
    return elbow.get();
  }
}
