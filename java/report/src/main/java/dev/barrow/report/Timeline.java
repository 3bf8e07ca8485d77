package dev.barrow.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.AtomicFile;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.WindowScore;
import dev.barrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Formats a monitor's windows as text, JSON lines or HTML, as {@code barrow monitor} does. It keeps
 * a summary of each window and none of its rows, so it can hold many. It is not thread-safe.
 *
 * <pre>{@code
 * Timeline timeline = new Timeline(monitor);
 * timeline.add("Monday", monitor.score(monday));
 * System.out.print(timeline.text());
 * }</pre>
 */
public final class Timeline {
  /**
   * Where a window's rows came from, so that junk rows are listed by their numbers there. All
   * indices count from 0.
   *
   * @param source the name of the file or table that the window is part of, or the empty string
   * @param referenceRow maps a row of the monitor's reference to its index in the table that it was
   *     taken from
   * @param windowRow maps a row of the window to its index in the source
   */
  public record Origin(String source, IntUnaryOperator referenceRow, IntUnaryOperator windowRow) {}

  private static final int MOST_NAMED = 3;
  private static final int MOST_REMARKS = 8;

  private final String reference;
  private final List<TimelineEntry> entries = new ArrayList<>();

  /** How many windows had each remark, in the order of their first. */
  private final Map<String, Integer> remarks = new LinkedHashMap<>();

  /** Creates an empty timeline for a monitor's windows. */
  public Timeline(Monitor monitor) {
    Table table = monitor.reference();
    reference =
        Summary.describe(table)
            + (monitor.periods() == 0
                ? ""
                : ", calibrated on " + Words.count(monitor.periods(), "period"));
  }

  /** Adds the next window. */
  public void add(String name, WindowScore score) {
    add(name, score, new Origin("", IntUnaryOperator.identity(), IntUnaryOperator.identity()));
  }

  /** Adds the next window, which is part of a larger table. */
  public void add(String name, WindowScore score, Origin origin) {
    Part part = new Part(score.report(), name, origin.referenceRow(), origin.windowRow());
    entries.add(TimelineEntry.of(part, origin.source(), score.threshold()));
    score.report().remarks().forEach(remark -> remarks.merge(remark, 1, Integer::sum));
  }

  /**
   * {@return whether a check should pass: there are windows, and each had enough rows and no drift}
   */
  public boolean passes() {
    return !entries.isEmpty() && entries.stream().allMatch(TimelineEntry::passes);
  }

  /** {@return a sentence that starts with "Drift", "No drift" or "Undecided"} */
  public String headline() {
    if (entries.isEmpty()) {
      return "Undecided: there are no windows.";
    }
    String all = Words.count(entries.size(), "window");
    List<String> drifted =
        IntStream.range(0, entries.size())
            .filter(i -> entries.get(i).isDrift())
            .mapToObj(labels()::get)
            .toList();
    long undecided = entries.stream().filter(each -> !each.isDrift() && !each.passes()).count();
    if (!drifted.isEmpty()) {
      return Words.plain(
          "Drift in %s of %s: %s."
              .formatted(Words.count(drifted.size()), all, Words.firstOf(drifted, MOST_NAMED)));
    }
    return undecided == 0
        ? "No drift in " + all + "."
        : "Undecided: %s of %s had too little data to tell%s."
            .formatted(
                Words.count(undecided),
                all,
                undecided < entries.size() ? ", and the rest have no drift" : "");
  }

  /** {@return the headline, a line for each window, and the remarks} */
  public String text() {
    TextLayout text = new TextLayout().paragraph(headline());
    text.blank().table(listing(Integer.MAX_VALUE)).blank().line("Reference: " + reference);
    remarks().forEach(remark -> text.item("- ", remark));
    return text.toString();
  }

  /** {@return a line of JSON for each window, each with its line break} */
  public String jsonLines() {
    return entries.stream().map(entry -> entry.json() + "\n").collect(Collectors.joining());
  }

  /**
   * {@return a self-contained HTML page} It plots each window's effect size against its threshold,
   * and shows which columns changed when. It has no scripts or external resources.
   */
  public String html() {
    return TimelinePage.of(this);
  }

  /**
   * Writes the {@linkplain #html HTML page} to a file in UTF-8, atomically.
   *
   * @throws IOException if the file cannot be written, in which case an existing file stays as it
   *     was
   */
  public void writeHtml(Path file) throws IOException {
    AtomicFile.write(file, draft -> Files.write(draft, html().getBytes(UTF_8)));
  }

  List<TimelineEntry> entries() {
    return entries;
  }

  String reference() {
    return reference;
  }

  /** Returns the windows' names, with their sources if those differ. */
  List<String> labels() {
    boolean areMixed = entries.stream().map(TimelineEntry::source).distinct().count() > 1;
    return entries.stream()
        .map(entry ->
            (areMixed && !entry.source().equals(entry.name()) ? entry.source() + ": " : "")
                + Words.label(entry.name()))
        .toList();
  }

  /** Returns the commonest remarks. */
  List<String> remarks() {
    return remarks.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(MOST_REMARKS)
        .map(remark ->
            (remark.getValue() == entries.size()
                    ? ""
                    : "In " + Words.count(remark.getValue(), "window") + ": ")
                + remark.getKey())
        .toList();
  }

  /** Of too many windows, those that do not pass are shown first. */
  Listing listing(int most) {
    List<Integer> order =
        IntStream.range(0, entries.size())
            .boxed()
            .sorted(Comparator.comparing(place -> entries.get(place).passes()))
            .toList();
    List<String> labels = labels();
    return new Listing(
        List.of("Window", "Verdict", "What happened", "Rows", "Size", "Threshold"),
        3,
        order.stream()
            .limit(most)
            .sorted()
            .map(place -> entries.get(place).cells(labels.get(place)))
            .toList(),
        Listing.restOf(order, most, "window", place -> entries.get(place).verdict()));
  }

  @Override
  public String toString() {
    return headline();
  }
}
