package dev.barrow.report;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Builds a small chart in SVG. Each mark has a style, which is a list of CSS classes, and takes its
 * colour from the style sheet. A value outside an axis is drawn at its end. A plot is not
 * thread-safe.
 */
public final class Plot {
  private static final int USUAL_LEFT = 58;
  private static final int BOTTOM = 40;
  private static final int MARGIN = 14;
  private static final int LEGEND_WIDTH = 230;
  private static final int LEGEND_STEP = 22;

  /** About the width of a character, by which labels are fitted. */
  private static final double CHARACTER = 6.8;

  /** A range of values with its label and ticks. */
  public static final class Axis {
    private final String label;
    private final boolean isLogarithmic;
    private final double low;
    private final double high;
    private final List<Double> ticks;

    /** What each whole number from 0 stands for, or none if the axis is of numbers. */
    private final List<String> names;

    /**
     * Creates an axis that runs from its first tick to its last.
     *
     * @param ticks two or more values in ascending order, which are positive on a logarithmic axis
     */
    public Axis(String label, boolean isLogarithmic, List<Double> ticks) {
      this(label, isLogarithmic, ticks.getFirst(), ticks.getLast(), ticks, List.of());
    }

    private Axis(
        String label,
        boolean isLogarithmic,
        double low,
        double high,
        List<Double> ticks,
        List<String> names) {
      this.names = names;
      this.label = label;
      this.isLogarithmic = isLogarithmic;
      this.low = low;
      this.high = high;
      this.ticks = List.copyOf(ticks);
    }

    /** Covers the finite values, and is widened if they are one point or none. */
    static Axis around(String label, DoubleStream values) {
      DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
      if (range.getCount() == 0) {
        return around(label, DoubleStream.of(0, 1));
      }
      double size = Math.abs(range.getMax());
      double pad =
          range.getMax() - range.getMin() > 1e-12 * size + Double.MIN_NORMAL
              ? 0
              : Math.max(0.5, size / 100);
      double low = Math.max(-Double.MAX_VALUE, range.getMin() - pad);
      double high = Math.min(Double.MAX_VALUE, range.getMax() + pad);
      return new Axis(label, false, low, high, roundTicks(low, high), List.of());
    }

    /** Gives each name, of which there is at least one, a unit's width. */
    static Axis ofNames(String label, List<String> names, int mostTicks) {
      int step = Math.ceilDiv(names.size(), mostTicks);
      List<Double> ticks =
          DoubleStream.iterate(0, tick -> tick < names.size(), tick -> tick + step)
              .boxed()
              .toList();
      return new Axis(label, false, -0.5, names.size() - 0.5, ticks, names);
    }

    /** Multiples of 1, 2 or 5 times a power of ten. */
    private static List<Double> roundTicks(double low, double high) {
      double least = high / 5 - low / 5;
      double decade = Math.pow(10, Math.floor(Math.log10(least)));
      double step =
          DoubleStream.of(1, 2, 5, 10)
              .map(each -> each * decade)
              .filter(each -> each >= least)
              .findFirst()
              .orElse(least);
      return IntStream.range(0, 6)
          .mapToObj(i -> (Math.ceil(low / step) + i) * step)
          .filter(tick -> tick <= high)
          .toList();
    }

    double low() {
      return low;
    }

    double high() {
      return high;
    }

    double share(double value) {
      return Math.clamp((place(value) - place(low)) / (place(high) - place(low)), 0, 1);
    }

    /** Halving keeps the difference of any two finite numbers finite. */
    private double place(double value) {
      return isLogarithmic ? Math.log(value) : value / 2;
    }

    private String textOf(double tick) {
      if (!names.isEmpty()) {
        return names.get((int) tick);
      }
      boolean areRound = ticks.stream().allMatch(each -> each % 1000 == 0);
      double size = Math.abs(tick);
      return !areRound || size < 1e4 || size >= 1e12
          ? Words.rounded(tick, 12)
          : size < 1e6 ? Words.rounded(tick / 1e3, 12) + "k" : Words.rounded(tick / 1e6, 12) + "M";
    }
  }

  private final StringBuilder marks = new StringBuilder();
  private final int left;
  private final int width;
  private final int height;
  private final Axis across;
  private final Axis up;
  private int keys;

  /**
   * Creates a chart with only its axes. The width and the height are in pixels, and exclude any
   * legend.
   *
   * @param across the horizontal axis
   * @param up the vertical axis
   */
  public Plot(int width, int height, Axis across, Axis up) {
    this(0, width, height, across, up);
  }

  /** It leaves room for so many characters in the labels of the upright axis. */
  Plot(int characters, int width, int height, Axis across, Axis up) {
    left = Math.max(USUAL_LEFT, (int) (CHARACTER * (characters + 3)));
    this.width = width;
    this.height = height;
    this.across = across;
    this.up = up;
    double free = 0;
    for (double tick : across.ticks) {
      String words = across.textOf(tick);
      double half = CHARACTER * words.length() / 2;
      path("grid", "M" + x(tick) + " " + MARGIN + "V" + (height - BOTTOM + 4));
      if (x(tick) - half >= free && x(tick) + half <= width + CHARACTER) {
        text(x(tick), height - BOTTOM + 17, "middle", words);
        free = x(tick) + half + CHARACTER;
      }
    }
    for (double tick : up.ticks) {
      path("grid", "M" + left + " " + y(tick) + "H" + (width - MARGIN));
      text(left - 5, y(tick) + 4, "end", up.textOf(tick));
    }
    text((left + width - MARGIN) / 2.0, height - 5, "middle", fitted(across.label, width - left));
    marks.append("<g transform='rotate(-90)'>");
    text((BOTTOM - MARGIN - height) / 2.0, 11, "middle", fitted(up.label, height - BOTTOM));
    marks.append("</g>");
  }

  private static String fitted(String label, int room) {
    return Words.shortened(label, Math.max(10, (int) (room / CHARACTER)));
  }

  /**
   * Draws a line through points, whose coordinates are in two arrays of the same length.
   *
   * @return this plot
   */
  public Plot line(String style, double[] xs, double[] ys) {
    return path(
        style,
        IntStream.range(0, xs.length)
            .mapToObj(i -> (i == 0 ? "M" : "L") + x(xs[i]) + " " + y(ys[i]))
            .collect(Collectors.joining()));
  }

  /**
   * Adds an entry for a style to the legend, which is to the right of the chart.
   *
   * @return this plot
   */
  public Plot key(String style, String name) {
    int level = MARGIN + 8 + LEGEND_STEP * keys++;
    text(width + 44, level + 4, "start", name);
    return path(style, "M" + (width + 6) + " " + level + "h30");
  }

  Plot rule(String style, double at) {
    return line(style, new double[] {at, at}, new double[] {up.low, up.high});
  }

  /** Draws bars of equal width that fill the axis. */
  Plot bars(String style, double[] heights) {
    StringBuilder steps = new StringBuilder("M" + left + " " + y(0));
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
            .map(point -> "M" + Math.round(x(point[0])) + " " + Math.round(y(point[1])) + "h0")
            .distinct()
            .collect(Collectors.joining()));
  }

  /** Fills the unit square around each point, but for a thin gap to its neighbours. */
  Plot cells(String style, List<double[]> points) {
    double half = across.high - across.low < 100 ? 0.46 : 0.5;
    return path(
        style + " cells",
        points.stream()
            .map(point ->
                "M"
                    + x(point[0] - half)
                    + " "
                    + y(point[1] - 0.42)
                    + "H"
                    + x(point[0] + half)
                    + "V"
                    + y(point[1] + 0.42)
                    + "H"
                    + x(point[0] - half)
                    + "z")
            .collect(Collectors.joining()));
  }

  /** Returns the height of a chart that has so many pixels within its axes. */
  static int heightAround(int inside) {
    return inside + MARGIN + BOTTOM;
  }

  /** Returns the chart for a page that has the style sheet. */
  String svg(String description) {
    return element("", description, "");
  }

  /**
   * {@return the chart as a standalone SVG document}
   *
   * @param description what the chart shows, for screen readers
   * @param styleSheet CSS for {@code path}, {@code text}, the class {@code grid} and the marks'
   *     styles
   */
  public String document(String description, String styleSheet) {
    return element(
            " xmlns='http://www.w3.org/2000/svg'",
            description,
            Html.text("style", styleSheet) + "<rect width='100%' height='100%' fill='white'/>")
        + "\n";
  }

  private String element(String attributes, String description, String start) {
    int whole = width + (keys > 0 ? LEGEND_WIDTH : 0);
    return Html.markup(
        "svg"
            + attributes
            + " role='img' aria-label='"
            + Html.escaped(description)
            + "' viewBox='0 0 "
            + whole
            + " "
            + height
            + "'",
        start + marks);
  }

  private Plot path(String style, String steps) {
    marks
        .append("<path class='")
        .append(Html.escaped(style))
        .append("' d='")
        .append(steps)
        .append("'/>");
    return this;
  }

  private void text(double x, double y, String anchor, String words) {
    marks.append(
        Html.text(
            String.format(Locale.ROOT, "text x='%.0f' y='%.0f' text-anchor='%s'", x, y, anchor),
            words));
  }

  private double x(double value) {
    return xOfShare(across.share(value));
  }

  private double xOfShare(double share) {
    return Math.rint(10 * (left + (width - left - MARGIN) * share)) / 10;
  }

  private double y(double value) {
    return Math.rint(10 * (height - BOTTOM - (height - BOTTOM - MARGIN) * up.share(value))) / 10;
  }
}
