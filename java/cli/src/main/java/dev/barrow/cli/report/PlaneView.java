package dev.barrow.cli.report;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.hipparchus.util.MathArrays;

/** Projects groups of rows on the plane in which they differ and vary most. */
final class PlaneView {
  private static final int ROUNDS = 40;

  private PlaneView() {}

  /**
   * Each group counts the same, however few its rows. If the first two groups moved, the first
   * direction leads from one's mean to the other's. With one column the second is only jitter.
   */
  static List<List<double[]>> of(List<List<double[]>> groups, boolean haveMoved) {
    double[] centre = meanOf(groups.get(0));
    double[] shift = MathArrays.ebeSubtract(meanOf(groups.get(1)), centre);
    double[] first =
        haveMoved && MathArrays.safeNorm(shift) > 0.1
            ? unit(shift)
            : widest(groups, centre, new double[centre.length]);
    double[] second = widest(groups, centre, first);
    Random jitter = new Random(0);
    return groups.stream()
        .map(
            group ->
                group.stream()
                    .map(row -> MathArrays.ebeSubtract(row, centre))
                    .map(
                        row ->
                            new double[] {
                              dot(row, first),
                              row.length == 1 ? jitter.nextDouble() : dot(row, second)
                            })
                    .toList())
        .toList();
  }

  /** Power iteration, across {@code avoided}. */
  private static double[] widest(List<List<double[]>> groups, double[] centre, double[] avoided) {
    double[] direction = new Random(1).doubles(centre.length, -1, 1).toArray();
    for (int round = 0; round < ROUNDS; round++) {
      double[] next = new double[centre.length];
      for (List<double[]> group : groups) {
        for (double[] row : group) {
          double pull = (dot(row, direction) - dot(centre, direction)) / group.size();
          Arrays.setAll(next, i -> next[i] + pull * (row[i] - centre[i]));
        }
      }
      direction = unit(MathArrays.ebeSubtract(next, MathArrays.scale(dot(next, avoided), avoided)));
    }
    return direction;
  }

  private static double[] meanOf(List<double[]> rows) {
    return MathArrays.scale(
        1.0 / rows.size(), rows.stream().reduce(MathArrays::ebeAdd).orElseThrow());
  }

  private static double[] unit(double[] vector) {
    return MathArrays.scale(1 / Math.max(1e-12, MathArrays.safeNorm(vector)), vector);
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
