package dev.barrow.cli;

import dev.barrow.drift.Comparison;
import dev.barrow.io.InputException;
import dev.barrow.io.TableReader;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import picocli.CommandLine.Option;

/**
 * The options that give columns their kinds. They speak of the files, where a comparison sees only
 * the columns that were read.
 */
final class KindOptions {
  @Option(
      names = "--categorical",
      split = ",",
      paramLabel = "COLUMN",
      description = "Read these columns exactly as written, and compare them as categories.")
  private List<String> categorical = new ArrayList<>();

  @Option(
      names = "--numeric",
      split = ",",
      paramLabel = "COLUMN",
      description =
          "Compare these columns as numbers, even if they look like identifiers, times or"
              + " categories.")
  private List<String> numeric = new ArrayList<>();

  List<String> categorical() {
    return categorical;
  }

  TableReader applyTo(TableReader reader) {
    for (String name : numeric) {
      if (categorical.contains(name)) {
        throw new IllegalArgumentException(
            "column '" + Names.printable(name) + "' cannot be both --categorical and --numeric");
      }
    }
    return reader.withCategories(categorical.toArray(String[]::new));
  }

  /** Throws unless the reference's file has each column that is chosen or given a kind. */
  void requireIn(Table reference, InputOptions input) {
    requireIn(reference, input.chosen(), "--columns");
    requireIn(reference, categorical, "--categorical");
    requireIn(reference, numeric, "--numeric");
  }

  Comparison applyTo(Comparison given, InputOptions input, Table reference) {
    String[] chosen = inTable(reference, input.chosen());
    if (input.choosesColumns() && chosen.length == 0) {
      throw new InputException(
          reference.source().orElseThrow(), "other options leave out every column in --columns");
    }
    return given
        .withColumns(chosen)
        .withCategorical(inTable(reference, categorical))
        .withNumeric(inTable(reference, numeric));
  }

  static void requireIn(Table table, List<String> names, String option) {
    for (String name : names) {
      if (Names.find(table.sourceNames(), name).isEmpty()) {
        throw new InputException(
            table.source().orElse("the reference"),
            "there is no column '%s' for %s among %s"
                .formatted(Names.printable(name), option, Names.brief(table.sourceNames())));
      }
    }
  }

  static List<String> namesInFile(Table table, List<String> option) {
    List<String> names = table.sourceNames();
    return option.stream()
        .flatMap(each -> Names.find(names, each).stream().mapToObj(names::get))
        .toList();
  }

  /**
   * Returns how to find a file's columns among those that were read: by name, if that is unique.
   */
  static String[] inTable(Table table, List<String> option) {
    Set<String> wanted = Set.copyOf(namesInFile(table, option));
    List<String> names = table.names();
    return IntStream.range(0, names.size())
        .filter(place -> wanted.contains(names.get(place)))
        .mapToObj(place ->
            Collections.frequency(names, names.get(place)) == 1
                ? names.get(place)
                : String.valueOf(place + 1))
        .toArray(String[]::new);
  }
}
