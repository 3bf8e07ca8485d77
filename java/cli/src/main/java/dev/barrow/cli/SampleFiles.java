package dev.barrow.cli;

import dev.barrow.Sample;
import dev.barrow.io.InputException;
import dev.barrow.table.Names;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Named samples from several files or from the groups of one, with their columns in one order.
 *
 * @param missing how many rows of each were left out for a missing value
 * @param fileRows for each, the file's row behind each of its own
 */
record SampleFiles(
    List<String> names, List<Sample> samples, List<Integer> missing, List<int[]> fileRows) {
  static SampleFiles ofFiles(List<String> files, List<NumericPart> parts, NumericPart model) {
    return new SampleFiles(
        files,
        parts.stream().map(part -> part.toSampleLike(model)).toList(),
        parts.stream().map(NumericPart::missingRows).toList(),
        parts.stream().map(NumericPart::completeRows).toList());
  }

  /** A group without a complete row, or without weight, is left out with a note. */
  static SampleFiles ofGroups(NumericPart part, NumericPart model, Consumer<String> notes) {
    Table table = part.table();
    String source = table.source().orElseThrow();
    SampleFiles groups =
        new SampleFiles(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    List<String> empty = new ArrayList<>();
    table
        .groups()
        .orElseThrow(() ->
            new InputException(
                source, "the column for --by is not among " + Names.brief(table.sourceNames())))
        .rowsByText()
        .forEach((name, rows) -> {
          int[] complete = Arrays.stream(rows).filter(part::isComplete).toArray();
          if (Arrays.stream(complete).noneMatch(row -> hasWeight(table, row))) {
            empty.add("'" + name + "'");
            return;
          }
          groups.names.add(name);
          groups.samples.add(part.toSampleLike(model, complete));
          groups.missing.add(rows.length - complete.length);
          groups.fileRows.add(complete);
        });
    if (groups.names.isEmpty()) {
      throw new InputException(source, "every row lacks a value or a weight; choose other columns");
    }
    if (!empty.isEmpty()) {
      notes.accept(source + ": left out groups without a usable row: " + Names.brief(empty));
    }
    return groups;
  }

  private static boolean hasWeight(Table table, int row) {
    return table.weights().map(weights -> weights.get(row) > 0).orElse(true);
  }

  List<String> printableNames() {
    return names.stream().map(Names::printable).toList();
  }
}
