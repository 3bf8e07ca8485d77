package dev.barrow.bench;

import dev.barrow.report.Plot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A study's line chart, in the colours and dashes of the docs. */
final class Chart {
  private static final String STYLE =
      """
      text { font: 13px sans-serif } path { fill: none; stroke-width: 2 }
      .grid { stroke: #ddd; stroke-width: 1 }
      .colour0 { stroke: #0072b2 } .colour1 { stroke: #d55e00 }
      .colour2 { stroke: #009e73 } .colour3 { stroke: #cc79a7 }
      .dash1 { stroke-dasharray: 7 4 } .dash2 { stroke-dasharray: 2 4 }
      """;

  private final Plot plot;

  Chart(Plot.Axis across, Plot.Axis up) {
    plot = new Plot(530, 400, across, up);
  }

  void line(String name, int colour, int dash, double[] xs, double[] ys) {
    String style = "colour" + colour + " dash" + dash;
    plot.line(style, xs, ys).key(style, name);
  }

  void save(Path file) throws IOException {
    Files.writeString(file, plot.document("A line chart", STYLE));
  }
}
