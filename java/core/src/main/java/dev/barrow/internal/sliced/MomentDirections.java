package dev.barrow.internal.sliced;

import dev.barrow.internal.Flat;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.RowPair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/** The directions in which the second, third and fourth moments of two samples differ most. */
final class MomentDirections {
  /** Beyond so many squared columns to a row, a decomposition would cost more than the ascent. */
  private static final int MOST_SQUARED_COLUMNS = 10;

  /** Beyond so many, the noise of higher moments hides any direction. */
  private static final int MOST_SQUARED_COLUMNS_FOR_SHAPE = 2;

  /** The flattest and the most peaked axes that each sample's search for a shape starts from. */
  private static final int FLAT_AXES = 6;

  private static final int PEAKED_AXES = 2;

  /** With few rows a search wanders before it meets the shape, so there it gets the most steps. */
  private static final int FEWEST_STEPS = 4;

  /** The steps times the columns that cost about half as much as the ascent. */
  private static final double MOST_COLUMN_STEPS = 2000;

  private MomentDirections() {}

  /** The columns have been divided by these units. The directions are for the undivided ones. */
  static List<double[]> of(RowPair scaled, double[] units, Matrices matrices) {
    int width = units.length;
    double crowding = (double) width * width / scaled.rows();
    if (crowding > MOST_SQUARED_COLUMNS) {
      return List.of();
    }
    List<HeldRows> sides = List.of(scaled.first(), scaled.second());
    double[][] means = new double[2][];
    double[][] covariances = new double[2][];
    for (int side = 0; side < 2; side++) {
      HeldRows rows = sides.get(side);
      means[side] = matrices.mean(rows, rows.masses());
      covariances[side] = matrices.covariance(rows, rows.masses(), means[side], 1, false);
    }
    double[] change = MathArrays.ebeSubtract(covariances[1], covariances[0]);
    List<double[]> found =
        new ArrayList<>(
            relativeChanges(
                change, MathArrays.ebeAdd(covariances[0], covariances[1]), width, matrices));
    if (crowding <= MOST_SQUARED_COLUMNS_FOR_SHAPE) {
      found.addAll(
          shapeChanges(
              new Standardised(scaled.first(), means[0], covariances[0], matrices),
              new Standardised(scaled.second(), means[1], covariances[1], matrices),
              (int) (FEWEST_STEPS + Math.min(MOST_COLUMN_STEPS / width, 100 * crowding))));
    }
    double[] relative = MathArrays.scale(1 / StatUtils.max(units), units);
    found.replaceAll(direction -> MathArrays.ebeDivide(direction, relative));
    Arrays.setAll(change, i -> change[i] * relative[i / width] * relative[i % width]);
    found.addAll(extremeAxes(change, width, 2, 2));
    return List.copyOf(found);
  }

  /** The directions whose variance changes by the largest factor, either way. */
  private static List<double[]> relativeChanges(
      double[] change, double[] total, int width, Matrices matrices) {
    double[] root = Standardised.inverseRoot(total, width, matrices);
    double[] whitened = matrices.products(matrices.products(root, change, width), root, width);
    return extremeAxes(whitened, width, 1, 1).stream()
        .map(axis -> matrices.products(axis, root, width))
        .toList();
  }

  /** Differences skip the shapes that both have. One sample's own shapes have less noise. */
  private static List<double[]> shapeChanges(Standardised first, Standardised second, int steps) {
    int width = first.third().length;
    List<double[]> found = new ArrayList<>();
    found.add(first.unwhitened(MathArrays.ebeSubtract(second.third(), first.third())));
    extremeAxes(MathArrays.ebeSubtract(second.fourth(), first.fourth()), width, 1, 1)
        .forEach(axis -> found.add(first.unwhitened(axis)));
    for (Standardised side : List.of(first, second)) {
      found.add(side.unwhitened(side.third()));
      side
          .leastNormalFrom(
              Flat.join(extremeAxes(side.fourth(), width, FLAT_AXES, PEAKED_AXES)), steps)
          .stream()
          .limit(2)
          .forEach(axis -> found.add(side.unwhitened(axis)));
    }
    return found;
  }

  /** Returns the eigenvectors of so many of the lowest and the highest eigenvalues. */
  private static List<double[]> extremeAxes(double[] symmetric, int width, int low, int high) {
    double[] axes = symmetric.clone();
    Matrices.decompose(width, axes);
    return IntStream.range(0, width)
        .filter(axis -> axis < low || axis >= width - high)
        .mapToObj(axis -> Arrays.copyOfRange(axes, axis * width, (axis + 1) * width))
        .toList();
  }
}
