package dev.barrow.report;

import dev.barrow.Curve;
import dev.barrow.Sample;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Movement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The end of a page: the test, and the distance between whole rows with its plots. */
final class MethodSection {
  private static final int WIDTH = 380;
  private static final int HEIGHT = 280;
  private static final int MOST_JUNK_POINTS = 150;

  private MethodSection() {}

  static String of(Part whole, List<DrawnRows> sides) {
    DriftReport report = whole.report();
    String test =
        Html.text("h2", "The method")
            + Html.text(
                "p",
                "Junk is set aside first. On the other rows, each column is tested, and so is the dependence between columns. The combined p-value is %s, and the significance level is %s."
                    .formatted(
                        report.pValue() < 0.001 ? "below 0.001" : Words.brief(report.pValue()),
                        Words.brief(report.level())));
    if (!report.hasWholeRows()) {
      return test;
    }
    Movement movement = report.movement();
    return test
        + Html.text(
            "p",
            "The Wasserstein distance is how far the reference's rows must move, on average, to match the current ones. It is %s robust standard deviations by the %s method, and sampling noise alone would give %s.%s"
                .formatted(
                    Words.brief(movement.distance()),
                    movement.isExact() ? "exact" : "sliced",
                    Words.brief(movement.noiseDistance()),
                    report.eps() > 0
                        ? " With the junk rows included, the distance is "
                            + Words.brief(movement.plainDistance())
                            + "."
                        : ""))
        + Html.markup(
            "div class='figures halves'",
            ComparisonPage.figure(
                    "The rows in two dimensions",
                    "Each dot is a row, and junk is black. Extreme values are compressed to fit.",
                    projection(whole, sides))
                + ComparisonPage.figure(
                    "The trimming curve",
                    "The transport cost falls as more rows are left out, and the curve bends where"
                        + " no outliers remain. The dashed line marks the share of junk.",
                    curve(report)));
  }

  private static String curve(DriftReport report) {
    Curve curve = report.curve();
    double[] shares = Arrays.stream(curve.eps()).map(share -> 100 * share).toArray();
    return new Plot(
            WIDTH,
            HEIGHT,
            Plot.Axis.around(
                "rows left out, %",
                DoubleStream.concat(Arrays.stream(shares), DoubleStream.of(100 * report.eps()))),
            Plot.Axis.around(
                "cost", DoubleStream.concat(Arrays.stream(curve.cost()), DoubleStream.of(0))))
        .line("odd", shares, curve.cost())
        .rule("odd rule", 100 * report.eps())
        .svg("The trimming curve");
  }

  private static String projection(Part whole, List<DrawnRows> sides) {
    List<Sample> groups = new ArrayList<>();
    List<String> styles = new ArrayList<>(List.of(Bars.STYLES));
    for (int side = 0; side < 2; side++) {
      groups.add(compressed(whole, side, sides.get(side).some(PlaneView.MOST_POINTS, _ -> true)));
    }
    for (int side = 0; side < 2; side++) {
      if (whole.junk(side).count() > 0) {
        groups.add(
            compressed(whole, side, DrawnRows.atMost(MOST_JUNK_POINTS, whole.junk(side).rows())));
        styles.add("odd");
      }
    }
    return PlaneView.plot(groups, styles, !whole.report().movedColumns().isEmpty(), WIDTH, HEIGHT)
        .svg("The rows, projected on a plane");
  }

  /**
   * Values beyond some standard deviations grow ever more slowly, and so leave room for the rest.
   */
  private static Sample compressed(Part whole, int side, int[] rows) {
    Sample points =
        side == 0 ? whole.report().referencePoints(rows) : whole.report().currentPoints(rows);
    return points.withRows(
        Arrays.stream(points.toArray())
            .map(value -> Math.copySign(3 * Math.log1p(Math.log1p(Math.abs(value) / 3)), value))
            .toArray());
  }
}
