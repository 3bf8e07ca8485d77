package dev.barrow.report;

import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Finding;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * What a timeline keeps of one window.
 *
 * @param verdict in a few words
 * @param findings those that are not small
 * @param marks the gravest finding of each column that has one, by the column's label
 */
record TimelineEntry(
    String name,
    String source,
    int rows,
    String verdict,
    boolean isDrift,
    boolean passes,
    double size,
    double threshold,
    Listing findings,
    Map<String, Mark> marks,
    String json) {
  private static final int MOST_FINDINGS = 12;
  private static final int MOST_NAMED = 2;

  /** What happened to a column, the gravest first. */
  enum Mark {
    CHANGE,
    JUNK,
    SMALL;

    static Mark of(Finding finding) {
      return finding.kind() == Finding.Kind.JUNK ? JUNK : finding.isSmall() ? SMALL : CHANGE;
    }
  }

  static TimelineEntry of(Part part, String source, double threshold) {
    DriftReport report = part.report();
    Map<String, Mark> marks = new LinkedHashMap<>();
    for (Finding finding : report.findings()) {
      List<String> labels =
          finding.columns().isEmpty()
              ? List.of(Listing.subjectOf(finding))
              : finding.columns().stream().map(Words::column).toList();
      labels.forEach(label ->
          marks.merge(label, Mark.of(finding), BinaryOperator.minBy(Comparator.naturalOrder())));
    }
    return new TimelineEntry(
        part.name(),
        source,
        part.table(1).size(),
        Listing.verdictOf(report),
        report.isDrift(),
        report.passes(),
        report.size(),
        threshold,
        Listing.ofFindings(part.findings(), MOST_FINDINGS),
        marks,
        jsonOf(part, source, threshold));
  }

  private static String jsonOf(Part part, String source, double threshold) {
    Report json = new Report().add("window", part.name());
    if (!source.isEmpty()) {
      json.add("file", source);
    }
    return ComparisonJson.addAnswer(json.add("rows", part.table(1).size()), part)
        .add("threshold", threshold)
        .json();
  }

  List<String> cells(String label) {
    List<String> happened =
        findings.rows().stream().map(cells -> cells.get(0) + ": " + cells.get(1)).toList();
    return List.of(
        label,
        verdict,
        String.join("; ", happened.subList(0, Math.min(MOST_NAMED, happened.size())))
            + (happened.size() > MOST_NAMED ? "; and more" : ""),
        Words.count(rows),
        Words.size(size),
        Double.isFinite(threshold) ? Words.size(threshold) : "");
  }
}
