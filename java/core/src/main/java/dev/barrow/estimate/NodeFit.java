package dev.barrow.estimate;

import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.smooth.SmoothNodes;
import java.util.Arrays;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SingularValueDecomposition;
import org.hipparchus.util.MathArrays;

/**
 * A model made linear around one member, in the coarse smooth norm. A refit is then the convex
 * problem of the step that leaves the least norm of a residual.
 */
final class NodeFit {
  private static final double DIFFERENCE = 0.02;
  private static final double TOLERANCE = 2e-3;

  /** The step in the model's coordinates, and the norm that it leaves. */
  @SuppressWarnings("ArrayRecordComponent")
  record Refit(double[] step, double norm) {}

  private final NodeNorm norm;

  /** Orthonormal directions on the nodes in which the model can move, and the step for each. */
  private final RealMatrix directions;

  private final RealMatrix steps;

  /** The root of each node's mass, which its noise is in proportion to. */
  private final double[] roots;

  NodeFit(
      SmoothNodes nodes,
      NodeNorm norm,
      Coordinates<?> coordinates,
      double[] place,
      double[] onNodes) {
    this.norm = norm;
    this.roots =
        Arrays.stream(onNodes).map(mass -> Math.sqrt(mass + 0.01 / onNodes.length)).toArray();
    RealMatrix jacobian = MatrixUtils.createRealMatrix(onNodes.length, place.length);
    for (int i = 0; i < place.length; i++) {
      double[] above = place.clone();
      double[] below = place.clone();
      above[i] += DIFFERENCE;
      below[i] -= DIFFERENCE;
      double[] change =
          MathArrays.ebeSubtract(
              nodes.spread(Internals.rowsOf(coordinates.draws(above))),
              nodes.spread(Internals.rowsOf(coordinates.draws(below))));
      jacobian.setColumn(
          i, MathArrays.ebeDivide(MathArrays.scale(0.5 / DIFFERENCE, change), roots));
    }
    SingularValueDecomposition parts = new SingularValueDecomposition(jacobian);
    double[] values = parts.getSingularValues();
    int rank = Math.max(1, Indices.where(values.length, i -> values[i] > 1e-6 * values[0]).length);
    double[] inverses =
        Arrays.stream(values, 0, rank).map(value -> value > 0 ? 1 / value : 0).toArray();
    directions = parts.getU().getSubMatrix(0, onNodes.length - 1, 0, rank - 1);
    steps =
        parts
            .getV()
            .getSubMatrix(0, place.length - 1, 0, rank - 1)
            .multiply(MatrixUtils.createRealDiagonalMatrix(inverses));
  }

  /** Descends from the least-squares step. */
  Refit refit(double[] residual) {
    double[] whitened = MathArrays.ebeDivide(residual, roots);
    double[] start = directions.preMultiply(whitened);
    NodeNorm.Value atStart = norm.of(left(residual, start));
    if (atStart.norm() == 0) {
      return new Refit(steps.operate(start), 0);
    }
    double scale = MathArrays.distance(whitened, directions.operate(start));
    Descent.Objective<NodeNorm.Value> objective =
        new Descent.Objective<>() {
          @Override
          public NodeNorm.Value resultAt(double[] place) {
            return norm.of(
                left(residual, MathArrays.ebeAdd(start, MathArrays.scale(scale, place))));
          }

          @Override
          public double valueOf(NodeNorm.Value result) {
            return result.norm() / atStart.norm();
          }

          @Override
          public double[] gradientAt(double[] place, NodeNorm.Value result) {
            return MathArrays.scale(
                -scale / atStart.norm(),
                directions.preMultiply(MathArrays.ebeMultiply(result.witness().get(), roots)));
          }
        };
    Descent<NodeNorm.Value> descent =
        new Descent<>(objective, new double[start.length], atStart, TOLERANCE, 200);
    descent.followGradients();
    return new Refit(
        steps.operate(MathArrays.ebeAdd(start, MathArrays.scale(scale, descent.best()))),
        descent.bestResult().norm());
  }

  private double[] left(double[] residual, double[] along) {
    return MathArrays.ebeSubtract(
        residual, MathArrays.ebeMultiply(directions.operate(along), roots));
  }
}
