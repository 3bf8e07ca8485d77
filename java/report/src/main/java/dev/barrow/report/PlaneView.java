package dev.barrow.report;

import dev.barrow.PrincipalAxes;
import dev.barrow.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Draws groups of rows on the plane in which they differ and vary most. */
final class PlaneView {
  static final int MOST_POINTS = 800;

  /** With fewer rows, none can be spared for finding the direction of a move. */
  private static final int FEWEST_TO_SPLIT = 40;

  private PlaneView() {}

  /**
   * If the first two groups moved, the first direction leads from one's mean to the other's. It is
   * found from half their rows and the other half is drawn, since in many dimensions any two groups
   * lie apart along their own means. With one column the second direction is only jitter.
   *
   * @param groups rows in a random order, of which each group counts the same
   */
  static Plot plot(
      List<Sample> groups, List<String> styles, boolean haveMoved, int width, int height) {
    List<Sample> drawn = new ArrayList<>(groups);
    int dimension = groups.get(0).dimension();
    double[] shift = new double[dimension];
    if (haveMoved && Math.min(groups.get(0).size(), groups.get(1).size()) >= FEWEST_TO_SPLIT) {
      double[] from = meanOf(half(groups.get(0), 0));
      double[] to = meanOf(half(groups.get(1), 0));
      Arrays.setAll(shift, axis -> to[axis] - from[axis]);
      IntStream.range(0, 2).forEach(side -> drawn.set(side, half(groups.get(side), 1)));
    }
    double length = Math.sqrt(dot(shift, shift, 0));
    boolean followsShift = length > 0 && Double.isFinite(length);
    Arrays.setAll(shift, axis -> followsShift ? shift[axis] / length : 0);
    double[][] widest = PrincipalAxes.of(pooledAcross(drawn, shift), Math.min(2, dimension)).axes();
    double[] first = followsShift ? shift : widest[0];
    double[] second = widest[followsShift ? 0 : widest.length - 1];

    Random jitter = new Random(0);
    List<List<double[]>> points = new ArrayList<>();
    for (Sample group : drawn) {
      double[] values = group.toArray();
      points.add(
          IntStream.range(0, group.size())
              .mapToObj(row ->
                  new double[] {
                    dot(first, values, row),
                    dimension == 1 ? jitter.nextDouble() : dot(second, values, row)
                  })
              .toList());
    }
    Plot plot =
        new Plot(
            width,
            height,
            axisOf(
                points,
                0,
                followsShift ? "direction of the change" : "direction of largest variance"),
            axisOf(points, 1, dimension == 1 ? "" : "largest remaining variance"));
    IntStream.range(0, points.size())
        .forEach(group -> plot.dots(styles.get(group), points.get(group)));
    return plot;
  }

  private static Plot.Axis axisOf(List<List<double[]>> points, int axis, String label) {
    return Plot.Axis.around(
        label, points.stream().flatMap(List::stream).mapToDouble(point -> point[axis]));
  }

  private static Sample half(Sample sample, int parity) {
    return sample.select(
        IntStream.range(0, sample.size()).filter(row -> row % 2 == parity).toArray());
  }

  private static double[] meanOf(Sample sample) {
    double[] values = sample.toArray();
    double[] mean = new double[sample.dimension()];
    for (int i = 0; i < values.length; i++) {
      mean[i % mean.length] += values[i] / sample.size();
    }
    return mean;
  }

  /** Returns all the rows without their part along a direction, whose length is 1 or 0. */
  private static Sample pooledAcross(List<Sample> groups, double[] direction) {
    double[] values =
        groups.stream().flatMapToDouble(group -> Arrays.stream(group.toArray())).toArray();
    for (int row = 0; row < values.length / direction.length; row++) {
      double along = dot(direction, values, row);
      for (int axis = 0; axis < direction.length; axis++) {
        values[row * direction.length + axis] -= along * direction[axis];
      }
    }
    return Sample.of(values, direction.length)
        .withWeights(
            groups.stream().flatMapToDouble(group -> Arrays.stream(group.masses())).toArray());
  }

  private static double dot(double[] direction, double[] rowMajor, int row) {
    double sum = 0;
    for (int axis = 0; axis < direction.length; axis++) {
      sum += direction[axis] * rowMajor[row * direction.length + axis];
    }
    return sum;
  }
}
