package dev.barrow.report;

import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Finding;
import dev.barrow.drift.Movement;
import dev.barrow.drift.SegmentedReport;
import dev.barrow.table.Column;
import java.util.BitSet;

/** A comparison's keys. In their names, X is the reference and Y is the current table. */
final class ComparisonJson {
  private ComparisonJson() {}

  static String of(Summary summary) {
    Part whole = summary.whole();
    DriftReport report = whole.report();
    Movement movement = report.movement();
    Report json =
        addAnswer(new Report(), whole)
            .add("summary", summary.headline())
            .add("distance", movement.distance())
            .add("plainDistance", movement.plainDistance())
            .add("noiseDistance", movement.noiseDistance())
            .add("method", movement.isExact() ? "exact" : "sliced")
            .add(
                "columns",
                report.columns().stream()
                    .filter(column -> column.kind().isComparable() || column.moved())
                    .map(ComparisonJson::of)
                    .toList())
            .add("leftOutX", report.leftOutOfReference())
            .add("leftOutY", report.leftOutOfCurrent())
            .add("missingX", incompleteRows(whole, 0))
            .add("missingY", incompleteRows(whole, 1))
            .add("notesX", whole.table(0).notes())
            .add("notesY", whole.table(1).notes());
    SegmentedReport all = summary.segmented();
    if (all != null) {
      json.add("verdict", Words.key(all.verdict()))
          .add("drift", all.isDrift())
          .add("size", all.size())
          .add("pValue", all.pValue())
          .add("significant", all.pValue() <= report.level())
          .add("by", all.column())
          .add(
              "segments",
              summary.segments().stream()
                  .map(part -> addAnswer(new Report().add("segment", part.name()), part))
                  .toList());
    }
    return json.json();
  }

  static Report addAnswer(Report json, Part part) {
    DriftReport report = part.report();
    return json.add("verdict", Words.key(report.verdict()))
        .add("drift", report.isDrift())
        .add("size", report.size())
        .add("pValue", report.pValue())
        .add("significant", report.isSignificant())
        .add("findings", report.findings().stream().map(finding -> of(finding, part)).toList())
        .add("movedColumns", report.movedColumns().stream().map(ColumnChange::name).toList())
        .add("remarks", report.remarks())
        .add("rowsX", part.table(0).size())
        .add("rowsY", part.table(1).size())
        .add("outliersX", part.rowNumbers(0, report.reference().rows()))
        .add("outliersY", part.rowNumbers(1, report.current().rows()))
        .add("eps", report.eps())
        .add("shareX", report.reference().share())
        .add("shareY", report.current().share());
  }

  private static Report of(Finding finding, Part part) {
    Report json =
        new Report().add("kind", Words.key(finding.kind())).add("columns", finding.columns());
    finding.size().ifPresent(size -> json.add("size", size));
    finding.pValue().ifPresent(pValue -> json.add("pValue", pValue));
    json.add("small", finding.isSmall())
        .add("sentence", finding.sentence())
        .add("what", finding.what())
        .add("before", finding.before())
        .add("after", finding.after());
    if (finding.kind() == Finding.Kind.JUNK) {
      json.add("outliersX", part.rowNumbers(0, finding.referenceRows()))
          .add("outliersY", part.rowNumbers(1, finding.currentRows()));
    }
    return json;
  }

  private static Report of(ColumnChange column) {
    return new Report()
        .add("name", column.name())
        .add("kind", Words.key(column.kind()))
        .add("medianX", column.referenceMedian())
        .add("medianY", column.currentMedian())
        .add("missingShareX", column.referenceMissingShare())
        .add("missingShareY", column.currentMissingShare())
        .add("distance", column.distance())
        .add("size", column.size())
        .add("pValue", column.pValue());
  }

  private static int incompleteRows(Part part, int side) {
    BitSet rows = new BitSet();
    for (Column column : part.needed(side)) {
      for (int row = 0; row < column.size(); row++) {
        if (column.isMissing(row)) {
          rows.set(row);
        }
      }
    }
    return rows.cardinality();
  }
}
