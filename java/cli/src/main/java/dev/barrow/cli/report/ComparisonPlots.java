package dev.barrow.cli.report;

import dev.barrow.ColumnScale;
import dev.barrow.Curve;
import dev.barrow.Sample;
import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;

/** The charts of a comparison. Large files are drawn from a random part of their rows. */
final class ComparisonPlots {
  private static final int BINS = 24;

  private final Findings findings;

  /** Of each file. */
  private final List<Sample> matched = new ArrayList<>();

  ComparisonPlots(Findings findings) {
    this.findings = findings;
    for (int side = 0; side < 2; side++) {
      Sample sample = findings.inputs().sample(side);
      int[] unmatched = findings.unmatched(side).rows();
      int[] rest =
          Indices.where(
              sample.size(),
              row -> sample.mass(row) > 0 && Arrays.binarySearch(unmatched, row) < 0);
      matched.add(sample.select(Seeds.atMost(20_000, rest, Seeds.fast(0, side))));
    }
  }

  String curve() {
    Curve curve = findings.report().curve();
    double[] shares = MathArrays.scale(100, curve.eps());
    return new Plot(
            460,
            300,
            Plot.Axis.around(
                "rows left out, %",
                DoubleStream.concat(Arrays.stream(shares), DoubleStream.of(35))),
            Plot.Axis.around(
                "cost", DoubleStream.concat(Arrays.stream(curve.cost()), DoubleStream.of(0))))
        .line("x", shares, curve.cost())
        .rule("odd rule", 100 * findings.report().eps())
        .svg("The trimming curve");
  }

  /** The outer bars also hold what lies beyond them. */
  String column(int column) {
    Plot.Axis axis =
        Plot.Axis.around(
            "",
            matched.stream()
                .flatMapToDouble(
                    sample -> {
                      double[] sorted =
                          IntStream.range(0, sample.size())
                              .mapToDouble(row -> sample.get(row, column))
                              .sorted()
                              .toArray();
                      return DoubleStream.of(
                          sorted[sorted.length / 200],
                          sorted[sorted.length - 1 - sorted.length / 200]);
                    }));
    int bins =
        Math.max(
            8,
            Math.min(
                BINS,
                (int) Math.sqrt(2.0 * Math.min(matched.get(0).size(), matched.get(1).size()))));
    double[] before = histogram(matched.get(0), column, axis, bins);
    double[] after = histogram(matched.get(1), column, axis, bins);
    return new Plot(300, 180, axis, heightsOf(before, after, "% of rows"))
        .bars("x", before)
        .bars("y", after)
        .svg("Both files' values");
  }

  private static Plot.Axis heightsOf(double[] first, double[] second, String label) {
    return new Plot.Axis(label, 0, Math.max(StatUtils.max(first), StatUtils.max(second)));
  }

  private static double[] histogram(Sample sample, int column, Plot.Axis axis, int bins) {
    double[] heights = new double[bins];
    for (int row = 0; row < sample.size(); row++) {
      heights[Math.min(bins - 1, (int) (bins * axis.share(sample.get(row, column))))] +=
          100 * sample.mass(row);
    }
    return heights;
  }

  String projection() {
    ColumnScale scale = ColumnScale.of(findings.inputs().first());
    List<List<double[]>> groups = new ArrayList<>();
    matched.forEach(
        sample -> groups.add(compressed(scale.apply(sample.atMost(1000, Seeds.fast(0, 0))))));
    for (int side = 0; side < 2; side++) {
      int[] rows = Seeds.atMost(300, findings.unmatched(side).rows(), Seeds.fast(0, side));
      groups.add(
          rows.length == 0
              ? List.of()
              : compressed(scale.apply(findings.inputs().sample(side).select(rows))));
    }
    List<List<double[]>> points = PlaneView.of(groups, findings.report().isSignificant());
    Plot plot = new Plot(940, 420, axisOf(points, 0), axisOf(points, 1));
    List<String> styles = List.of("x", "y", "x ring", "y ring");
    for (int group = 0; group < points.size(); group++) {
      if (group >= 2) {
        plot.dots("odd halo", points.get(group));
      }
      plot.dots(styles.get(group), points.get(group));
    }
    return plot.svg("The rows, projected on a plane");
  }

  private static Plot.Axis axisOf(List<List<double[]>> points, int axis) {
    return Plot.Axis.around(
        axis == 0 ? "first direction" : "second direction",
        points.stream().flatMap(List::stream).mapToDouble(point -> point[axis]));
  }

  /**
   * Values beyond some spreads grow only as their logarithm, so that far rows leave room for the
   * rest.
   */
  private static List<double[]> compressed(Sample scaled) {
    double[] values =
        Arrays.stream(scaled.toArray())
            .map(value -> Math.copySign(3 * Math.log1p(Math.log1p(Math.abs(value) / 3)), value))
            .toArray();
    return List.of(Flat.split(values, scaled.dimension()));
  }
}
