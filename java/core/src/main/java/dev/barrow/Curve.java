package dev.barrow;

import dev.barrow.internal.bridge.CurvePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Exact points of the map from ε to the symmetric robust cost. The map is convex, so between the
 * points it lies at or below the straight line.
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

  /** Returns the trimmings, rising from 0. They are closer where the curve bends. */
  public double[] eps() {
    return distinct.stream().mapToDouble(CurvePoint::eps).toArray();
  }

  /** Returns the cost at each trimming. */
  public double[] cost() {
    return distinct.stream().mapToDouble(CurvePoint::cost).toArray();
  }

  /** Returns the elbow. The first call judges it, which may take 20 more solves. */
  public Elbow elbow() {
    return elbow.get();
  }
}
