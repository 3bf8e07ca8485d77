package dev.barrow.report;

import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Finding;
import dev.barrow.drift.UnmatchedRows;
import dev.barrow.table.Column;
import dev.barrow.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * The result on the whole tables, or on one segment or window. Side 0 is the reference, and side 1
 * is the current table.
 *
 * @param referenceRow gives the whole reference's row behind each of the report's
 * @param currentRow gives the same for the current table
 */
record Part(
    DriftReport report, String name, IntUnaryOperator referenceRow, IntUnaryOperator currentRow) {
  static final List<String> SIDES = List.of("Reference", "Current");

  Part(DriftReport whole) {
    this(whole, "", IntUnaryOperator.identity(), IntUnaryOperator.identity());
  }

  Table table(int side) {
    return side == 0 ? report.referenceTable() : report.currentTable();
  }

  UnmatchedRows junk(int side) {
    return side == 0 ? report.reference() : report.current();
  }

  static int[] rowsOf(Finding finding, int side) {
    return side == 0 ? finding.referenceRows() : finding.currentRows();
  }

  /** Users count the rows of a whole table from 1. */
  int rowNumber(int side, int row) {
    return 1 + (side == 0 ? referenceRow : currentRow).applyAsInt(row);
  }

  int[] rowNumbers(int side, int[] rows) {
    return Arrays.stream(rows).map(row -> rowNumber(side, row)).toArray();
  }

  /** Returns the findings that are not small, with the junk last. */
  List<Finding> findings() {
    return report.findings().stream().filter(finding -> !finding.isSmall()).toList();
  }

  List<Finding> changes() {
    return findings().stream().filter(finding -> finding.kind() != Finding.Kind.JUNK).toList();
  }

  List<Finding> junkFindings() {
    return findings().stream().filter(finding -> finding.kind() == Finding.Kind.JUNK).toList();
  }

  List<Finding> smallFindings() {
    return report.findings().stream().filter(Finding::isSmall).toList();
  }

  /** Returns the columns in which a row needs a value to be complete. */
  List<Column> needed(int side) {
    Table table = table(side);
    return Stream.concat(
            report.columns().stream()
                .filter(column -> column.kind().isComparable())
                .map(ColumnChange::column)
                .map(table::column),
            table.weights().stream())
        .toList();
  }
}
