package dev.barrow.cli.report;

import dev.barrow.cli.Inputs;
import dev.barrow.drift.ColumnChange;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Movement;
import dev.barrow.drift.UnmatchedRows;
import dev.barrow.table.NumericPart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A comparison of two files, in plain words. */
public record Findings(DriftReport report, Inputs inputs, double mostUnmatched) {
  /** The reason for leaving out a column that only one file has. */
  public static final String UNSHARED = "no numbers of that name in the other file";

  private static final int MOST_NAMED = 8;

  public boolean isDrift() {
    return report.isSignificant() || report.eps() > mostUnmatched;
  }

  public UnmatchedRows unmatched(int side) {
    return side == 0 ? report.reference() : report.current();
  }

  public String nameOf(ColumnChange change) {
    return inputs.columns().get(change.column());
  }

  public String method() {
    return report.movement().isExact() ? "exact" : "sliced";
  }

  /** The verdict, and then the details. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(List.of(verdict(), ""));
    for (int side = 0; side < 2; side++) {
      lines.add(describe(side));
    }
    Movement movement = report.movement();
    lines.add(
        String.format(
            "%s moved by %s, where sampling noise alone would give %s.%s",
            report.eps() > 0 ? "The other rows" : "The rows",
            brief(movement.distance()),
            brief(movement.noiseDistance()),
            report.eps() > 0
                ? " With every row, the plain distance is " + brief(movement.plainDistance()) + "."
                : " That is also the plain distance."));
    lines.add(
        (report.isSignificant() ? "The change is significant" : "No change is significant")
            + " (p = "
            + brief(report.test().pValue())
            + ").");
    List<ColumnChange> moved = report.movedColumns();
    if (report.isSignificant()) {
      lines.add(
          moved.isEmpty()
              ? "No single column stands out: the change is spread out, or in how they go together."
              : "Columns that moved:");
    }
    moved.stream()
        .limit(MOST_NAMED)
        .forEach(
            change ->
                lines.add(
                    String.format(
                        "  %s: by %s (median %s to %s, p = %s)",
                        nameOf(change),
                        brief(change.distance()),
                        Report.rounded(change.referenceMedian(), 6),
                        Report.rounded(change.currentMedian(), 6),
                        brief(change.pValue()))));
    if (moved.size() > MOST_NAMED) {
      lines.add("  and " + (moved.size() - MOST_NAMED) + " more");
    }
    lines.add("");
    lines.add(
        String.format(
            "Chosen: eps = %s by the elbow, and the %s distance on %s.",
            brief(report.eps()), method(), count(inputs.columns().size(), "column")));
    if (IntStream.range(0, 2)
        .anyMatch(
            side ->
                inputs.numbers(side).leftOut().stream()
                    .anyMatch(column -> column.contains(UNSHARED)))) {
      lines.add(
          "Some columns have numbers in only one file, and were not compared. The notes name"
              + " them.");
    }
    lines.add("Distances are in X's robust standard deviations.");
    return lines;
  }

  private String verdict() {
    if (report.isSignificant()) {
      return "Drift: the data changed by more than chance.";
    }
    if (isDrift()) {
      return "Drift: "
          + percent(report.eps())
          + " of a file's rows have no counterpart in the other.";
    }
    return report.eps() > 0
        ? "No drift found, but some rows have no counterpart. They may be junk, or the news."
        : "No drift found.";
  }

  private String describe(int side) {
    NumericPart table = inputs.numbers(side);
    int[] rows = inputs.rowNumbers(side, unmatched(side).rows());
    String missing =
        table.missingRows() == 0 ? "" : ", " + table.missingRows() + " left out for missing values";
    String start =
        (side == 0 ? "X, " : "Y, ")
            + table.table().source().orElseThrow()
            + " ("
            + count(table.table().size(), "row")
            + missing
            + "): ";
    if (rows.length == 0) {
      return start + "every row has a counterpart.";
    }
    String listed =
        Arrays.stream(rows)
            .limit(MOST_NAMED)
            .mapToObj(String::valueOf)
            .collect(Collectors.joining(", "));
    return start
        + percent(unmatched(side).share())
        + " without a counterpart, row"
        + (rows.length > 1 ? "s " : " ")
        + listed
        + (rows.length > MOST_NAMED
            ? " and " + (rows.length - MOST_NAMED) + " more (--unmatched FILE lists all)."
            : ".");
  }

  private static String count(int count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  private static String percent(double share) {
    return brief(100 * share) + "%";
  }

  public static String brief(double value) {
    return Report.rounded(value, 3);
  }
}
