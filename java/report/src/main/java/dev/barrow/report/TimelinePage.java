package dev.barrow.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A timeline as one HTML page. Its two charts share the axis of the windows. */
final class TimelinePage {
  private static final int WIDTH = 1040;
  private static final int LONGEST_LABEL = 24;
  private static final int MOST_TICKS = 12;
  private static final int SIZES_HEIGHT = 220;
  private static final int ROW_HEIGHT = 20;
  private static final int MOST_COLUMNS = 40;
  private static final int MOST_WINDOWS = 400;
  private static final int MOST_DETAILED = 20;

  /** A larger size is drawn at the top, so that the threshold stays clear of the axis. */
  private static final int MOST_THRESHOLDS = 15;

  private final Timeline timeline;
  private final List<TimelineEntry> entries;
  private final List<String> labels;

  /** How many windows had a change or junk in each column that has any finding. */
  private final Map<String, Integer> counts = new LinkedHashMap<>();

  private TimelinePage(Timeline timeline) {
    this.timeline = timeline;
    entries = timeline.entries();
    labels = timeline.labels();
    for (TimelineEntry entry : entries) {
      entry
          .marks()
          .forEach((column, mark) ->
              counts.merge(column, mark == TimelineEntry.Mark.SMALL ? 0 : 1, Integer::sum));
    }
  }

  static String of(Timeline timeline) {
    return Html.page(timeline.headline(), new TimelinePage(timeline).body());
  }

  private String body() {
    String tone =
        entries.stream().anyMatch(TimelineEntry::isDrift)
            ? "drift"
            : timeline.passes() ? "calm" : "undecided";
    String header =
        Html.markup(
            "header class='" + tone + "'",
            Html.text("h1", timeline.headline())
                + Html.text("p", "Reference: " + timeline.reference()));
    return entries.isEmpty()
        ? header
        : String.join(
            "\n",
            header,
            sizes(),
            columns(),
            details(),
            Html.text("h2", "All windows"),
            Html.table("windows", timeline.listing(MOST_WINDOWS)),
            Html.markup("ul", timeline.remarks().stream().map(remark -> Html.text("li", remark))));
  }

  private Plot plot(int inside, Plot.Axis up) {
    List<String> names =
        labels.stream().map(label -> Words.shortened(label, LONGEST_LABEL)).toList();
    int longest = counts.keySet().stream().mapToInt(String::length).max().orElse(0);
    return new Plot(
        Math.min(LONGEST_LABEL, longest),
        WIDTH,
        Plot.heightAround(inside),
        Plot.Axis.ofNames("Window", names, MOST_TICKS),
        up);
  }

  private static String chart(String title, Plot plot, String... stylesAndNames) {
    StringBuilder legend = new StringBuilder();
    for (int i = 0; i < stylesAndNames.length; i += 2) {
      legend
          .append(Html.text("b class='key " + stylesAndNames[i] + "'", stylesAndNames[i + 1]))
          .append(' ');
    }
    return Html.text("h2", title)
        + Html.markup("p class='hint'", legend.toString())
        + Html.markup("div class='wide timeline'", plot.svg(title));
  }

  private String sizes() {
    double[] thresholds =
        entries.stream()
            .mapToDouble(TimelineEntry::threshold)
            .filter(each -> each > 0 && Double.isFinite(each))
            .sorted()
            .toArray();
    double largest = entries.stream().mapToDouble(TimelineEntry::size).max().orElseThrow();
    double usual =
        thresholds.length == 0 ? Math.max(largest / 2, 0.1) : thresholds[thresholds.length / 2];
    double top =
        1.05
            * Math.clamp(
                Arrays.stream(thresholds).reduce(largest, Math::max),
                2 * usual,
                MOST_THRESHOLDS * usual);
    double[] xs = new double[2 * entries.size()];
    double[] ys = new double[xs.length];
    Arrays.setAll(xs, i -> Math.ceilDiv(i, 2) - 0.5);
    Arrays.setAll(ys, i -> entries.get(i / 2).threshold());
    Plot plot =
        plot(SIZES_HEIGHT, Plot.Axis.around("Size", DoubleStream.of(0, top)))
            .line("odd rule", xs, ys)
            .dots("reference", sizesWhere(TimelineEntry::passes))
            .dots("unsure", sizesWhere(entry -> !entry.passes() && !entry.isDrift()))
            .dots("alarm", sizesWhere(TimelineEntry::isDrift));
    return chart(
            "Each window's effect size",
            plot,
            "reference",
            "No drift",
            "alarm",
            "Drift",
            "unsure",
            "Undecided")
        + Html.hint(
            "The dashed line is the threshold, and sizes above the range of the chart are drawn at"
                + " its top. "
                + Summary.MEANING_OF_SIZE
                + " Junk and a changed schema can count as drift, but have no size.");
  }

  private List<double[]> sizesWhere(Predicate<TimelineEntry> isShown) {
    return IntStream.range(0, entries.size())
        .filter(place -> isShown.test(entries.get(place)))
        .mapToObj(place -> new double[] {place, entries.get(place).size()})
        .toList();
  }

  /** The columns that moved most often are shown, from the top. */
  private String columns() {
    String title = "Which columns changed when";
    if (counts.isEmpty()) {
      return Html.text("h2", title) + Html.hint("No column changed significantly.");
    }
    List<String> columns =
        counts.keySet().stream()
            .sorted(Comparator.comparingInt(column -> -counts.getOrDefault(column, 0)))
            .limit(MOST_COLUMNS)
            .toList()
            .reversed();
    List<String> names =
        columns.stream().map(column -> Words.shortened(column, LONGEST_LABEL)).toList();
    Plot plot =
        plot(ROW_HEIGHT * columns.size(), Plot.Axis.ofNames("", names, MOST_COLUMNS))
            .cells("slight", cellsOf(columns, TimelineEntry.Mark.SMALL))
            .cells("odd", cellsOf(columns, TimelineEntry.Mark.JUNK))
            .cells("alarm", cellsOf(columns, TimelineEntry.Mark.CHANGE));
    return chart(title, plot, "alarm", "Changed", "odd", "Junk", "slight", "Small change")
        + Html.limit(MOST_COLUMNS, counts.size(), "columns that changed");
  }

  private List<double[]> cellsOf(List<String> columns, TimelineEntry.Mark mark) {
    List<double[]> cells = new ArrayList<>();
    for (int window = 0; window < entries.size(); window++) {
      for (int column = 0; column < columns.size(); column++) {
        if (entries.get(window).marks().get(columns.get(column)) == mark) {
          cells.add(new double[] {window, column});
        }
      }
    }
    return cells;
  }

  private String details() {
    int[] drifted =
        IntStream.range(0, entries.size()).filter(place -> entries.get(place).isDrift()).toArray();
    return Arrays.stream(drifted)
            .limit(MOST_DETAILED)
            .mapToObj(place ->
                Html.text("h2", "Drift in " + labels.get(place))
                    + Html.table("findings", entries.get(place).findings()))
            .collect(Collectors.joining("\n"))
        + Html.limit(MOST_DETAILED, drifted.length, "windows with drift");
  }
}
