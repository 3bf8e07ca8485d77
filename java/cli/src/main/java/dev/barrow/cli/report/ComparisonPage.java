package dev.barrow.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.ColumnScale;
import dev.barrow.cli.Inputs;
import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.UnmatchedRows;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A comparison as one HTML page, with no script and nothing to fetch. */
public final class ComparisonPage {
  private static final int MOST_COLUMNS = 120;
  private static final int MOST_ROWS = 100;

  /** A cell so many spreads from the reference's median is marked. */
  private static final double FAR = 4;

  private final Findings findings;
  private final Inputs inputs;
  private final ComparisonPlots plots;

  public ComparisonPage(Findings findings) {
    this.findings = findings;
    this.inputs = findings.inputs();
    this.plots = new ComparisonPlots(findings);
  }

  public String html() throws IOException {
    List<String> lines = findings.lines();
    Map<String, String> parts =
        Map.of(
            "tone", findings.isDrift() ? "drift" : "calm",
            "verdict", Plot.escaped(lines.get(0)),
            "lines", tagged("p", lines.stream().skip(1).filter(line -> !line.isEmpty())),
            "notes",
                tagged(
                    "li",
                    IntStream.range(0, 2)
                        .mapToObj(inputs::numbers)
                        .flatMap(
                            part ->
                                part.notes().stream()
                                    .map(
                                        note ->
                                            part.table().source().orElseThrow() + ": " + note))),
            "projection", plots.projection(),
            "curve", plots.curve(),
            "columns", columns(),
            "suspects", suspects());
    try (InputStream in =
        Objects.requireNonNull(ComparisonPage.class.getResourceAsStream("comparison.html"))) {
      // One pass, so that a user's text is never taken for a slot.
      return Pattern.compile("\\{\\{(\\w+)}}")
          .matcher(new String(in.readAllBytes(), UTF_8))
          .replaceAll(
              slot -> Matcher.quoteReplacement(Objects.requireNonNull(parts.get(slot.group(1)))));
    }
  }

  private static String tagged(String tag, Stream<String> texts) {
    return texts
        .map(text -> "<" + tag + ">" + Plot.escaped(text) + "</" + tag + ">")
        .collect(Collectors.joining("\n"));
  }

  private String columns() {
    List<ColumnChange> all = findings.report().columns();
    String figures =
        all.stream()
            .sorted(
                Comparator.comparing((ColumnChange change) -> !change.moved())
                    .thenComparingDouble(change -> -change.distance()))
            .limit(MOST_COLUMNS)
            .map(
                change ->
                    "<figure><figcaption><b>"
                        + Plot.escaped(findings.nameOf(change))
                        + "</b> "
                        + (change.moved() ? "<mark>moved</mark>" : "")
                        + "<br>by "
                        + Findings.brief(change.distance())
                        + ", p = "
                        + Findings.brief(change.pValue())
                        + "</figcaption>"
                        + plots.column(change.column())
                        + "</figure>")
            .collect(Collectors.joining("\n"));
    return figures
        + (all.size() > MOST_COLUMNS
            ? "<p>And " + (all.size() - MOST_COLUMNS) + " more that moved less.</p>"
            : "");
  }

  private String suspects() {
    if (findings.report().eps() == 0) {
      return "<p>There are none.</p>";
    }
    ColumnScale scale = ColumnScale.of(inputs.first());
    StringBuilder table =
        new StringBuilder(
            "<table><tr><th>File</th><th>Row</th><th>Reach</th>"
                + tagged("th", inputs.columns().stream())
                + "</tr>");
    for (int side = 0; side < 2; side++) {
      UnmatchedRows unmatched = findings.unmatched(side);
      for (int row :
          Arrays.stream(unmatched.rows())
              .boxed()
              .sorted(Comparator.comparingDouble(each -> -unmatched.reach(each)))
              .limit(MOST_ROWS)
              .toList()) {
        table
            .append("\n<tr>")
            .append(
                tagged(
                    "td",
                    Stream.of(
                        side == 0 ? "X" : "Y",
                        "" + inputs.rowNumber(side, row),
                        Findings.brief(unmatched.reach(row)))));
        for (int column = 0; column < inputs.columns().size(); column++) {
          double value = inputs.sample(side).get(row, column);
          boolean isFar = Math.abs(value - scale.centre(column)) > FAR * scale.unit(column);
          table
              .append(isFar ? "<td class='far'>" : "<td>")
              .append(Report.rounded(value, 7))
              .append("</td>");
        }
        table.append("</tr>");
      }
    }
    return table + "</table>";
  }
}
