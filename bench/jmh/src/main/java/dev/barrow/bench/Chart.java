package dev.barrow.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A line chart in SVG. Each axis runs from its first tick to its last. */
final class Chart {
  /** An axis, and whether it is logarithmic. */
  record Axis(String label, boolean isLogarithmic, List<Double> ticks) {
    double share(double value) {
      DoubleUnaryOperator scale = isLogarithmic ? Math::log : v -> v;
      double low = scale.applyAsDouble(ticks.get(0));
      return (scale.applyAsDouble(value) - low)
          / (scale.applyAsDouble(ticks.get(ticks.size() - 1)) - low);
    }
  }

  private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7");
  private static final List<String> DASHES = List.of("none", "7 4", "2 4");

  private final StringBuilder svg = new StringBuilder();
  private final Axis across;
  private final Axis up;
  private int lines;

  Chart(Axis across, Axis up) {
    this.across = across;
    this.up = up;
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 400' font-family='sans-serif'"
            + " font-size='13'>");
    add("<rect width='760' height='400' fill='white'/>");
    for (double tick : across.ticks()) {
      add("<path d='M%.0f 20V350' stroke='#ddd'/>", x(tick));
      add("<text x='%.0f' y='368' text-anchor='middle'>%s</text>", x(tick), text(tick));
    }
    for (double tick : up.ticks()) {
      add("<path d='M70 %.0fH520' stroke='#ddd'/>", y(tick));
      add("<text x='62' y='%.0f' text-anchor='end'>%s</text>", y(tick) + 4, text(tick));
    }
    add("<text x='295' y='392' text-anchor='middle'>%s</text>", across.label());
    add(
        "<text transform='translate(16 185) rotate(-90)' text-anchor='middle'>%s</text>",
        up.label());
  }

  void line(String name, int colour, int dash, double[] xs, double[] ys) {
    String stroke =
        "fill='none' stroke-width='2' stroke='"
            + COLOURS.get(colour)
            + "' stroke-dasharray='"
            + DASHES.get(dash)
            + "'";
    String points =
        IntStream.range(0, xs.length)
            .mapToObj(i -> Math.round(x(xs[i])) + "," + Math.round(y(ys[i])))
            .collect(Collectors.joining(" "));
    int row = 28 + 22 * lines++;
    add("<polyline points='%s' %s/>", points, stroke);
    add("<path d='M540 %dh30' %s/><text x='578' y='%d'>%s</text>", row, stroke, row + 4, name);
  }

  void save(Path file) throws IOException {
    Files.writeString(file, svg + "</svg>\n");
  }

  private double x(double value) {
    return 70 + 450 * across.share(value);
  }

  private double y(double value) {
    return 350 - 330 * up.share(value);
  }

  private static String text(double tick) {
    return Double.toString(tick).replaceFirst("\\.0$", "");
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
