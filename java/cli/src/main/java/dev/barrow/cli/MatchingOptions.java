package dev.barrow.cli;

import dev.barrow.JunkRows;
import dev.barrow.table.Kind;
import dev.barrow.table.Names;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What the commands that match rows, and write new values for them, have in common. */
final class MatchingOptions {
  /** Numbers of these kinds measure nothing, so a mean of them has no meaning. */
  private static final Set<Kind> LABELS = Set.of(Kind.IDENTIFIER, Kind.TIME, Kind.CATEGORY);

  @Option(
      names = "--eps",
      paramLabel = "SHARE",
      description =
          "At most this share of each file is junk (default: 0). Only far rows are left out, so"
              + " it may be generous, but it must be below 0.5.")
  double eps;

  @Option(
      names = "--unscaled",
      description = "Match rows in the files' own units, without standardising the columns.")
  boolean isUnscaled;

  /** Returns each table's numbers, without identifiers, times and codes unless they were chosen. */
  static List<NumericPart> measurementsOf(List<Table> tables, InputOptions input, PrintWriter err) {
    List<String> labels =
        input.choosesColumns()
            ? List.of()
            : tables.stream().flatMap(MatchingOptions::labelsOf).distinct().toList();
    List<NumericPart> parts =
        tables.stream().map(table -> input.numbersOf(without(labels, table))).toList();
    parts.forEach(part -> input.printNotes(part.table(), part.notes(), err));
    return parts;
  }

  private static Stream<String> labelsOf(Table table) {
    List<Kind> kinds = table.schema().kinds();
    return IntStream.range(0, table.width())
        .filter(place -> table.column(place) instanceof NumberColumn)
        .filter(place -> LABELS.contains(kinds.get(place)))
        .mapToObj(place -> table.column(place).name());
  }

  private static Table without(List<String> labels, Table table) {
    List<String> own =
        labels.stream().filter(name -> Names.find(table.names(), name).isPresent()).toList();
    if (own.isEmpty() || own.size() == table.width()) {
      return table;
    }
    return table
        .drop(own.toArray(String[]::new))
        .withNote(
            "left out %s as identifiers, times or codes; --columns can choose them"
                .formatted(Names.brief(own)));
  }

  /** Returns the file's numbers for some rows of its sample. They count from 1. */
  static int[] rowNumbers(NumericPart part, int[] sampleRows) {
    return rowNumbers(part.completeRows(), sampleRows);
  }

  private static int[] rowNumbers(int[] fileRows, int[] sampleRows) {
    return Arrays.stream(sampleRows).map(row -> fileRows[row] + 1).toArray();
  }

  /**
   * Returns the junk's row numbers. More junk than --eps distorts the result, so it gets a note.
   */
  static int[] junkOf(NumericPart part, JunkRows junk, PrintWriter err) {
    return junkOf(part.table().source().orElseThrow(), part.completeRows(), junk, err);
  }

  /** Does the same for a sample that was made of these rows of a file. */
  static int[] junkOf(String name, int[] fileRows, JunkRows junk, PrintWriter err) {
    int[] far = rowNumbers(fileRows, junk.farRowsKept());
    if (far.length > 0) {
      err.printf(
          "note: %s: kept %s far from the rest (%s); a larger --eps would leave %s out%n",
          name,
          far.length == 1 ? "1 row" : far.length + " rows",
          Names.brief(Arrays.stream(far).mapToObj(String::valueOf).toList()),
          far.length == 1 ? "it" : "them");
    }
    return rowNumbers(fileRows, junk.rows());
  }
}
