package dev.barrow.cli.report;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A small chart in SVG. Its marks take their colours from the page's style, by class. */
final class Plot {
  private static final int LEFT = 52;
  private static final int BOTTOM = 40;
  private static final int MARGIN = 12;

  /** A range of values, which is widened if it is one point. */
  record Axis(String label, double low, double high) {
    static Axis around(String label, DoubleStream values) {
      DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
      double pad =
          range.getMax() > range.getMin() ? 0 : Math.max(0.5, Math.abs(range.getMax()) / 100);
      return new Axis(label, range.getMin() - pad, range.getMax() + pad);
    }

    double share(double value) {
      return Math.max(0, Math.min(1, (value / 2 - low / 2) / (high / 2 - low / 2)));
    }

    /** Multiples of 1, 2 or 5 times a power of ten. */
    DoubleStream ticks() {
      double least = high / 5 - low / 5;
      double decade = Math.pow(10, Math.floor(Math.log10(least)));
      double step =
          DoubleStream.of(1, 2, 5, 10)
              .map(each -> each * decade)
              .filter(each -> each >= least)
              .findFirst()
              .orElse(least);
      return IntStream.range(0, 6)
          .mapToDouble(i -> (Math.ceil(low / step) + i) * step)
          .filter(tick -> tick <= high);
    }
  }

  private final StringBuilder marks = new StringBuilder();
  private final int width;
  private final int height;
  private final Axis across;
  private final Axis up;

  Plot(int width, int height, Axis across, Axis up) {
    this.width = width;
    this.height = height;
    this.across = across;
    this.up = up;
    across
        .ticks()
        .forEach(tick -> text(x(tick), height - BOTTOM + 16, "middle", Report.rounded(tick, 10)));
    up.ticks()
        .forEach(
            tick -> {
              path("grid", "M" + LEFT + " " + y(tick) + "H" + (width - MARGIN));
              text(LEFT - 6, y(tick) + 4, "end", Findings.brief(tick));
            });
    text((LEFT + width) / 2.0, height - 5, "middle", across.label());
    marks.append("<g transform='rotate(-90)'>");
    text((BOTTOM - height) / 2.0, 12, "middle", up.label());
    marks.append("</g>");
  }

  static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;")
        .replaceAll("\\p{Cc}", " ");
  }

  Plot line(String style, double[] xs, double[] ys) {
    return path(
        style,
        IntStream.range(0, xs.length)
            .mapToObj(i -> (i == 0 ? "M" : "L") + x(xs[i]) + " " + y(ys[i]))
            .collect(Collectors.joining()));
  }

  Plot rule(String style, double at) {
    return line(style, new double[] {at, at}, new double[] {up.low(), up.high()});
  }

  /** Draws bars of equal width that fill the axis. */
  Plot bars(String style, double[] heights) {
    StringBuilder steps = new StringBuilder("M" + LEFT + " " + y(0));
    for (int i = 0; i < heights.length; i++) {
      steps
          .append("V")
          .append(y(heights[i]))
          .append("H")
          .append(xOfShare((i + 1.0) / heights.length));
    }
    return path(style + " bars", steps + "V" + y(0));
  }

  /** Each point is a pair of coordinates. */
  Plot dots(String style, List<double[]> points) {
    return path(
        style + " dots",
        points.stream()
            .map(point -> "M" + x(point[0]) + " " + y(point[1]) + "h0")
            .collect(Collectors.joining()));
  }

  String svg(String description) {
    return "<svg role='img' aria-label='"
        + escaped(description)
        + "' viewBox='0 0 "
        + width
        + " "
        + height
        + "'>"
        + marks
        + "</svg>";
  }

  private Plot path(String style, String steps) {
    marks.append("<path class='").append(style).append("' d='").append(steps).append("'/>");
    return this;
  }

  private void text(double x, double y, String anchor, String words) {
    marks.append(
        String.format(
            Locale.ROOT,
            "<text x='%.0f' y='%.0f' text-anchor='%s'>%s</text>",
            x,
            y,
            anchor,
            escaped(words)));
  }

  private double x(double value) {
    return xOfShare(across.share(value));
  }

  private double xOfShare(double share) {
    return Math.rint(10 * (LEFT + (width - LEFT - MARGIN) * share)) / 10;
  }

  private double y(double value) {
    return Math.rint(10 * (height - BOTTOM - (height - BOTTOM - MARGIN) * up.share(value))) / 10;
  }
}
