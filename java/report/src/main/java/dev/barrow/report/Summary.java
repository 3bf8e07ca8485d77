package dev.barrow.report;

import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Finding;
import dev.barrow.drift.SegmentedReport;
import dev.barrow.drift.Verdict;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What both the text and the page say of a comparison as a whole. */
record Summary(Part whole, @Nullable SegmentedReport segmented) {
  static final String MEANING_OF_SIZE =
      "Size is an effect size, with sampling noise subtracted: standard deviations for numbers,"
          + " Cohen's h for shares, and the change in correlation for pairs of columns. About 0.2"
          + " is slight and 0.8 is large.";

  private static final int MOST_NAMED = 3;

  boolean isDrift() {
    return segmented == null ? whole.report().isDrift() : segmented.isDrift();
  }

  boolean passes() {
    return segmented == null ? whole.report().passes() : segmented.passes();
  }

  Verdict verdict() {
    return segmented == null ? whole.report().verdict() : segmented.verdict();
  }

  /** Returns the name of the column that makes the segments. */
  String by() {
    return segmented == null ? "" : Words.column(segmented.column());
  }

  List<Part> segments() {
    return segmented == null
        ? List.of()
        : segmented.segments().stream()
            .map(each -> new Part(each.report(), each.name(), each::referenceRow, each::currentRow))
            .toList();
  }

  /** Returns the segments with drift first, then those with any finding, then the longest. */
  List<Part> segmentsByConcern() {
    return segments().stream()
        .sorted(
            Comparator.comparing((Part part) -> !part.report().isDrift())
                .thenComparing(part -> part.findings().isEmpty())
                .thenComparingDouble(part -> -part.report().size())
                .thenComparingInt(part -> -part.table(0).size() - part.table(1).size()))
        .toList();
  }

  List<Part> segmentsWithFindings() {
    return segmentsByConcern().stream().filter(part -> !part.findings().isEmpty()).toList();
  }

  String titleOf(Part segment) {
    return "Where " + by() + " is " + Words.label(segment.name());
  }

  /** Returns the verdict in a sentence or two. */
  String headline() {
    if (segmented == null) {
      return headlineOfWhole();
    }
    List<Part> all = segmentsByConcern();
    List<String> drifted =
        all.stream()
            .filter(part -> part.report().isDrift())
            .map(part -> Words.label(part.name()))
            .toList();
    String where =
        "%s of %s by %s"
            .formatted(Words.count(drifted.size()), Words.count(all.size(), "segment"), by());
    String named = where + " (" + Words.firstOf(drifted, MOST_NAMED) + ").";
    if (!drifted.isEmpty()) {
      return whole.report().isDrift()
          ? headlineOfWhole() + " There is drift in " + named
          : "Drift: the table as a whole has no drift, but there is drift in " + named;
    }
    if (verdict() == Verdict.JUNK && whole.report().verdict() == Verdict.UNCHANGED) {
      return "No drift, but some rows are junk within their segment by " + by() + ".";
    }
    long undecided = all.stream().filter(part -> !part.report().passes()).count();
    return headlineOfWhole()
        + (undecided == 0
            ? " No segment by " + by() + " has drift."
            : " Of %s by %s, %s had too little data to tell%s."
                .formatted(
                    Words.count(all.size(), "segment"),
                    by(),
                    Words.count(undecided),
                    undecided < all.size() ? ", and the rest have no drift" : ""));
  }

  private String headlineOfWhole() {
    DriftReport report = whole.report();
    if (report.verdict() == Verdict.CHANGED) {
      return "Drift: "
          + changes()
          + (whole.junkFindings().isEmpty() ? "." : ", and " + junk() + ".");
    }
    if (report.isDrift()) {
      return "Drift: "
          + junk()
          + ", and at most "
          + Words.percent(report.maxUnmatched())
          + " is allowed.";
    }
    if (report.verdict() == Verdict.UNDECIDED) {
      return report.columns().stream().anyMatch(column -> column.kind().isComparable())
          ? "Undecided: there are too few rows to tell whether anything changed."
          : "Undecided: the tables share no column whose values can be compared.";
    }
    if (report.verdict() == Verdict.JUNK) {
      return "No drift, but " + junk() + ".";
    }
    return whole.smallFindings().isEmpty()
        ? "No drift: the current table does not differ significantly from the reference."
        : "No drift: the current table differs from the reference only by small changes.";
  }

  private String changes() {
    List<Finding> changes = whole.changes();
    List<String> columns =
        changes.stream()
            .flatMap(each -> each.columns().stream())
            .distinct()
            .map(Words::column)
            .toList();
    if (columns.isEmpty()) {
      return changes.stream().allMatch(each -> each.kind() == Finding.Kind.DUPLICATES)
          ? "the current table has more duplicate rows than the reference"
          : "the current table differs from the reference";
    }
    return "the current table differs from the reference in "
        + (columns.size() > MOST_NAMED
            ? Words.count(columns.size(), "column")
            : Words.firstOf(columns, MOST_NAMED));
  }

  private String junk() {
    List<String> counts = new ArrayList<>();
    for (int side : new int[] {1, 0}) {
      if (whole.junk(side).count() > 0) {
        counts.add(
            "%s (%s)"
                .formatted(
                    Words.count(
                        whole.junk(side).count(), side == 0 ? "reference row" : "current row"),
                    Words.percent(whole.junk(side).share())));
      }
    }
    boolean isOne = whole.junk(0).count() + whole.junk(1).count() == 1;
    return String.join(" and ", counts) + (isOne ? " is junk" : " are junk");
  }

  /** Returns a table's source and length. */
  String describe(int side) {
    return describe(whole.table(side));
  }

  static String describe(Table table) {
    return table.source().map(source -> source + ", ").orElse("")
        + Words.count(table.size(), "row")
        + (table.weights().isPresent() ? ", weighted" : "");
  }

  /** Returns the comparison's remarks, and then what the reader noted of each table. */
  List<String> remarks() {
    List<String> remarks = new ArrayList<>(whole.report().remarks());
    IntStream.range(0, 2)
        .forEach(side ->
            whole
                .table(side)
                .notes()
                .forEach(note ->
                    remarks.add(
                        Part.SIDES.get(side) + ": " + note + (note.endsWith(".") ? "" : "."))));
    return remarks;
  }

  boolean hasSizes() {
    return (segmented == null ? whole.report().size() : segmented.size()) > 0
        || !whole.smallFindings().isEmpty();
  }

  String meaningOfSize() {
    return MEANING_OF_SIZE
        + " A change counts as drift from a size of "
        + Words.brief(whole.report().tolerance())
        + ".";
  }
}
