package dev.barrow.report;

import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Finding;
import dev.barrow.drift.Verdict;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table of a report, for the text or the page.
 *
 * @param firstNumber the place from which the columns hold numbers, which stand to the right
 * @param rest a sentence on the rows that are not shown, or the empty string
 */
record Listing(List<String> header, int firstNumber, List<List<String>> rows, String rest) {
  private static final int MOST_ROW_NUMBERS = 8;
  private static final int MOST_KINDS = 4;
  private static final int SHORT_TABLE = 15;

  static Listing ofFindings(List<Finding> findings, int most) {
    return new Listing(
        List.of("Column", "What happened", "Before", "After", "Size"),
        4,
        withoutTwins(findings.stream().limit(most)).map(Listing::cellsOf).toList(),
        restOf(
            findings,
            most,
            "finding",
            each -> each.kind() == Finding.Kind.JUNK ? "junk" : each.what()));
  }

  /** Junk that both tables have is a finding for each, but one row gives both counts. */
  private static Stream<Finding> withoutTwins(Stream<Finding> findings) {
    Set<List<List<String>>> seen = new HashSet<>();
    return findings.filter(each ->
        each.kind() != Finding.Kind.JUNK || seen.add(List.of(each.columns(), cellsOf(each))));
  }

  private static List<String> cellsOf(Finding finding) {
    return List.of(
        subjectOf(finding),
        finding.what(),
        finding.before(),
        finding.after(),
        finding.size().isPresent() ? Words.size(finding.size().getAsDouble()) : "");
  }

  static String subjectOf(Finding finding) {
    List<String> names = finding.columns();
    if (names.isEmpty()) {
      return "(whole rows)";
    }
    return Words.firstOf(
        IntStream.range(0, names.size())
            .mapToObj(i ->
                Words.column(names.get(i))
                    + (finding.kind() == Finding.Kind.LINK ? aspectOf(finding, i) : ""))
            .toList(),
        MOST_KINDS);
  }

  private static String aspectOf(Finding link, int index) {
    return link.isAboutAbsence(index)
        ? " being missing"
        : link.category(index).map(label -> " = " + Words.label(label)).orElse("");
  }

  /**
   * Segments with findings are shown up to the limit, and the others only to fill a short table.
   */
  static Listing ofSegments(Summary summary, int limit) {
    int most = Math.min(limit, Math.max(SHORT_TABLE, summary.segmentsWithFindings().size()));
    List<Part> segments = summary.segmentsByConcern();
    return new Listing(
        List.of(summary.by(), "Verdict", "Size", "Rows before", "Rows after"),
        2,
        segments.stream()
            .limit(most)
            .map(part ->
                List.of(
                    Words.label(part.name()),
                    verdictOf(part),
                    part.report().size() > 0 ? Words.size(part.report().size()) : "",
                    Words.count(part.table(0).size()),
                    Words.count(part.table(1).size())))
            .toList(),
        restOf(segments, most, "segment", Listing::verdictOf));
  }

  private static String verdictOf(Part segment) {
    if (segment.table(0).size() == 0 || segment.table(1).size() == 0) {
      return segment.table(0).size() == 0 ? "undecided: new" : "undecided: gone";
    }
    return verdictOf(segment.report());
  }

  static String verdictOf(DriftReport report) {
    if (report.isDrift()) {
      return report.verdict() == Verdict.CHANGED ? "drift" : "drift: too much junk";
    }
    return report.verdict() == Verdict.UNDECIDED
        ? "undecided"
        : report.verdict() == Verdict.JUNK ? "no drift, some junk" : "no drift";
  }

  static Listing ofColumns(List<ColumnChange> columns, int most) {
    return new Listing(
        List.of(
            "Column",
            "Kind",
            "Median before",
            "Median after",
            "Missing before",
            "Missing after",
            "p-value"),
        2,
        columns.stream()
            .limit(most)
            .map(column ->
                List.of(
                    Words.column(column.name()),
                    Words.key(column.kind()),
                    medianOf(column.referenceMedian()),
                    medianOf(column.currentMedian()),
                    Words.percent(column.referenceMissingShare()),
                    Words.percent(column.currentMissingShare()),
                    column.pValue() < 0.001 ? "<0.001" : Words.rounded(column.pValue(), 2)))
            .toList(),
        restOf(columns, most, "column", column -> column.moved() ? "changed" : "unchanged"));
  }

  static String medianOf(double median) {
    return Double.isNaN(median) ? "" : Words.rounded(median, 6);
  }

  static <T> String restOf(List<T> all, int shown, String noun, Function<T, String> kindOf) {
    if (all.size() <= shown) {
      return "";
    }
    Map<String, Long> counts =
        all.stream()
            .skip(shown)
            .collect(Collectors.groupingBy(kindOf, LinkedHashMap::new, Collectors.counting()));
    List<String> kinds =
        counts.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(kind -> kind.getKey() + " (" + Words.count(kind.getValue()) + ")")
            .toList();
    return "And %s: %s. The JSON report has them all."
        .formatted(
            Words.count(all.size() - shown, "more " + noun), Words.firstOf(kinds, MOST_KINDS));
  }

  /** Returns a junk finding's sentence, and its first row numbers. */
  static String junkSentence(Part part, Finding finding) {
    StringBuilder sentence = new StringBuilder(finding.sentence());
    for (int side = 0; side < 2; side++) {
      int[] rows = Part.rowsOf(finding, side);
      if (rows.length > 0) {
        int[] first =
            part.rowNumbers(side, Arrays.copyOf(rows, Math.min(rows.length, MOST_ROW_NUMBERS)));
        sentence
            .append(side == 0 ? " Reference row" : " Row")
            .append(rows.length == 1 ? " " : "s ")
            .append(
                Words.list(Arrays.stream(first).mapToObj(String::valueOf).toList(), rows.length))
            .append('.');
      }
    }
    return sentence.toString();
  }
}
