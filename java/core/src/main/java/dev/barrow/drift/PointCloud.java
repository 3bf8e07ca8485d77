package dev.barrow.drift;

import dev.barrow.PrincipalAxes;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Neighbours;
import dev.barrow.internal.statistics.NearAnchors;
import dev.barrow.internal.statistics.Rounding;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Pooled rows as points, and scores that place any row among them: its coordinates on their
 * principal axes, its distance from the span of those, and its distance from its neighbours.
 */
final class PointCloud {
  private static final int MOST_AXES = 16;
  private static final int ANCHORS = 256;

  /** A row's neighbourhood holds this share of the anchors, so junk cannot keep itself company. */
  private static final double NEIGHBOURHOOD = 0.02;

  /** A sample has up to so many numbers a side, within the bounds on its rows. */
  private static final int NUMBERS_PER_SIDE = 1 << 21;

  private static final int FEWEST_ROWS = 1000;

  /** So many rows a side show a change of correlation of half the default tolerance. */
  private static final int MOST_ROWS = 10_000;

  private final Function<Split, double[]> pointsOf;
  private final int dimension;
  private final boolean areStandard;
  private final Split sample;
  private final Run run;
  private final Sample points;
  private final PrincipalAxes axes;
  private final int axisCount;
  private final Sample anchors;
  private final double[][] scores;

  /**
   * Finds the axes and the anchors, and scores the sample.
   *
   * @param pointsOf gives the points of any pooled rows, one after another
   * @param areStandard whether every coordinate is a standard score, so that floats are enough
   */
  PointCloud(
      Function<Split, double[]> pointsOf,
      int dimension,
      boolean areStandard,
      Split sample,
      Run run) {
    this.areStandard = areStandard;
    this.pointsOf = pointsOf;
    this.dimension = dimension;
    this.sample = sample;
    this.run = run;
    points = Sample.of(pointsOf.apply(sample), dimension);
    axisCount = Math.clamp(dimension / 2, 1, MOST_AXES);
    axes = PrincipalAxes.of(points, axisCount, Internals.deviceOf(run));
    anchors = points.atMost(ANCHORS, run.random(1));
    scores = scoresOf(points);
  }

  /** Returns how many rows a side to sample for points of this dimension. */
  static int rowsFor(int dimension) {
    return Math.clamp(NUMBERS_PER_SIDE / dimension, FEWEST_ROWS, MOST_ROWS);
  }

  Split sample() {
    return sample;
  }

  Sample points() {
    return points;
  }

  /** The scores before this one are the coordinates on the axes. */
  int offAxes() {
    return axisCount;
  }

  int isolation() {
    return axisCount + 1;
  }

  /** Returns one score of the sample's pooled rows. */
  double[] score(int score) {
    return scores[score];
  }

  /** Returns some scores of any pooled rows, by their number. They cost no more than one does. */
  Map<Integer, double[]> scores(Set<Integer> wanted, Split rows) {
    Map<Integer, double[]> found = new HashMap<>();
    wanted.forEach(score -> found.put(score, new double[rows.size()]));
    int done = 0;
    for (Split part : rows.inParts(rowsFor(dimension))) {
      double[][] ofPart = scoresOf(Sample.of(pointsOf.apply(part), dimension));
      for (Map.Entry<Integer, double[]> each : found.entrySet()) {
        System.arraycopy(ofPart[each.getKey()], 0, each.getValue(), done, part.size());
      }
      done += part.size();
    }
    return found;
  }

  private double[][] scoresOf(Sample rows) {
    double[] projected = axes.project(rows).toArray();
    double[] values = rows.toArray();
    double[] mean = axes.mean();
    double[][] all = new double[axisCount + 2][rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      double whole = squaredDistance(values, row, mean);
      double square = whole;
      for (int axis = 0; axis < axisCount; axis++) {
        all[axis][row] = Rounding.TO_FLOAT.apply(projected[row * axisCount + axis]);
        square -= projected[row * axisCount + axis] * projected[row * axisCount + axis];
      }
      // What is left of a row that lies in the span is only rounding.
      boolean isInSpan = square <= 1e-10 * whole;
      all[offAxes()][row] = isInSpan ? 0 : Rounding.TO_FLOAT.apply(Math.sqrt(square));
    }
    int rank = Math.min(anchors.size() - 1, 1 + (int) (NEIGHBOURHOOD * anchors.size()));
    all[isolation()] =
        areStandard
            ? NearAnchors.lengths(values, anchors.toArray(), dimension, rank, run)
            : Neighbours.ranked(Internals.rowsOf(rows), Internals.rowsOf(anchors), rank, run);
    return all;
  }

  private static double squaredDistance(double[] points, int row, double[] from) {
    double sum = 0;
    for (int axis = 0; axis < from.length; axis++) {
      double offset = points[row * from.length + axis] - from[axis];
      sum += offset * offset;
    }
    return sum;
  }
}
