package dev.barrow.cli;

import static dev.barrow.cli.KindOptions.inTable;
import static dev.barrow.cli.KindOptions.namesInFile;
import static dev.barrow.cli.KindOptions.requireIn;

import dev.barrow.drift.Comparison;
import dev.barrow.io.InputException;
import dev.barrow.io.TableReader;
import dev.barrow.io.TableSource;
import dev.barrow.report.ComparisonReport;
import dev.barrow.table.Column;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The options that name a comparison's columns. They speak of the files, where a comparison sees
 * only the columns that were read.
 */
final class ComparedColumns {
  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      description = "Also compare each group of rows that share a value in this column.")
  private @Nullable String by;

  @Mixin private KindOptions kinds;

  /** Returns the reference and the current table. */
  List<Table> read(InputOptions input, TableReader given, List<String> files) {
    TableReader reader = kinds.applyTo(given);
    List<TableSource> sources = InputOptions.sourcesOf(files);
    List<Table> tables =
        (by == null ? reader : reader.withGroups(by)).readAlike(sources.get(0), sources.get(1));
    input.requireNamedColumns(tables);
    Table reference = tables.get(0);
    Table current = tables.get(1);
    List<String> named =
        Stream.of(input.namedColumns(), kinds.categorical(), byAsList())
            .flatMap(List::stream)
            .toList();
    requireNumbers(reference, current, named);
    requireNumbers(current, reference, named);
    kinds.requireIn(reference, input);
    tables.forEach(table -> requireIn(table, byAsList(), "--by"));
    for (List<String> option : List.of(input.chosen(), kinds.categorical(), byAsList())) {
      requireSameChoice(reference, current, option);
    }
    requireSameChoice(current, reference, input.excluded());
    return tables.stream()
        .map(table -> input.noteOnWeights(table).map(table::withNote).orElse(table))
        .map(table -> table.groups().map(groups -> withColumn(table, groups)).orElse(table))
        .toList();
  }

  private List<String> byAsList() {
    return Stream.ofNullable(by).toList();
  }

  /** A name would choose a column of one file, and leave the same one of the other as it is. */
  private static void requireNumbers(Table bare, Table named, List<String> names) {
    if (bare.hasNames() || bare.sourceNames().size() != named.sourceNames().size()) {
      return;
    }
    for (String name : names) {
      OptionalInt place = Names.find(named.sourceNames(), name);
      if (place.isPresent() && Names.find(bare.sourceNames(), name).isEmpty()) {
        throw new InputException(
            bare.source().orElseThrow(),
            "its columns have no names, so give '%s' by its number, %d"
                .formatted(Names.printable(name), place.getAsInt() + 1));
      }
    }
  }

  /** A number may stand for another column in each file, and then one would seem to be gone. */
  private static void requireSameChoice(Table own, Table other, List<String> option) {
    if (!own.hasNames() || !other.hasNames()) {
      return;
    }
    List<String> theirs = namesInFile(other, option);
    for (String name : namesInFile(own, option)) {
      if (other.sourceNames().contains(name) && !theirs.contains(name)) {
        throw new IllegalArgumentException(
            "column '%s' is at a different position in each file; give its name instead of its number"
                .formatted(Names.printable(name)));
      }
    }
  }

  /** Puts a column where its file has it, in the place of any other reading of it. */
  private static Table withColumn(Table table, Column column) {
    List<String> inFile = table.sourceNames();
    Set<String> earlier = Set.copyOf(inFile.subList(0, inFile.indexOf(column.name())));
    List<Column> columns = new ArrayList<>(table.columns());
    columns.removeIf(other -> other.name().equals(column.name()));
    columns.add(
        (int) columns.stream().filter(other -> earlier.contains(other.name())).count(), column);
    return table.withColumns(columns);
  }

  ComparisonReport compare(Comparison given, InputOptions input, Table reference, Table current) {
    Comparison comparison = kinds.applyTo(given, input, reference);
    if (by == null) {
      return ComparisonReport.of(comparison.compare(reference, current));
    }
    String[] segments = inTable(reference, byAsList());
    // The reader has left out every other excluded column.
    boolean isExcluded =
        namesInFile(reference, input.excluded()).containsAll(namesInFile(reference, byAsList()));
    return ComparisonReport.of(
        (isExcluded ? comparison.excluding(segments) : comparison)
            .compareBy(reference, current, segments[0]));
  }
}
