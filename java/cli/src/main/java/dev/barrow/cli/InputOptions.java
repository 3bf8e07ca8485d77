package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.io.InputException;
import dev.barrow.io.TableFiles;
import dev.barrow.io.TableReader;
import dev.barrow.io.TableSource;
import dev.barrow.table.Names;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read files. */
final class InputOptions {
  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "COLUMN",
      description = "Use only these columns, by name or by number from 1.")
  private @Nullable List<String> columns;

  @Option(
      names = "--exclude",
      split = ",",
      paramLabel = "COLUMN",
      description = "Leave out these columns, by name or by number from 1.")
  private List<String> excluded = new ArrayList<>();

  @Option(
      names = "--weights",
      paramLabel = "COLUMN",
      description = "Take the rows' weights from this column.")
  private @Nullable String weights;

  @Option(
      names = "--header",
      negatable = true,
      description = "Whether text files have a header row. By default it is detected.")
  private @Nullable Boolean header;

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "The decimal mark, '.' or ','. By default it is detected.")
  private @Nullable Character decimalMark;

  private enum Missing {
    DROP,
    ERROR
  }

  @Option(
      names = "--missing",
      paramLabel = "POLICY",
      description =
          "What to do with a missing value: drop (the default) or error. With drop, compare and"
              + " monitor keep its row, and the other commands leave the row out.")
  private Missing missing = Missing.DROP;

  boolean choosesColumns() {
    return columns != null;
  }

  /** Returns a reader that passes over absent columns. {@link #requireNamedColumns} checks them. */
  TableReader reader(Device device) {
    if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
      throw new IllegalArgumentException("--decimal must be '.' or ',', not '" + decimalMark + "'");
    }
    TableReader reader =
        TableFiles.reader()
            .on(device)
            .allowingAbsentColumns()
            .withColumns(chosen().toArray(String[]::new))
            .withoutColumns(excluded.toArray(String[]::new));
    reader = weights == null ? reader : reader.withWeights(weights);
    reader = header == null ? reader : reader.withHeader(header);
    return decimalMark == null ? reader : reader.withDecimalMark(decimalMark);
  }

  /** Reads with a percentage on the terminal, and checks the columns that the options name. */
  List<Table> readAll(TableReader reader, List<TableSource> sources, TerminalProgress progress) {
    List<Table> tables =
        reader.withProgress(fraction -> progress.show("reading", fraction)).readAll(sources);
    progress.erase();
    requireNamedColumns(tables);
    return tables;
  }

  boolean choosesWeights() {
    return weights != null;
  }

  List<String> excluded() {
    return excluded;
  }

  /** Returns every column that these options name. */
  List<String> namedColumns() {
    return Stream.of(chosen().stream(), excluded.stream(), Stream.ofNullable(weights))
        .flatMap(names -> names)
        .toList();
  }

  boolean refusesMissing() {
    return missing == Missing.ERROR;
  }

  List<String> chosen() {
    return columns == null ? List.of() : columns;
  }

  /** The name "-" is standard input. */
  static TableSource sourceOf(String file) {
    return file.equals("-") ? TableSource.of(System.in, file) : TableSource.of(Path.of(file));
  }

  static List<TableSource> sourcesOf(List<String> files) {
    if (Collections.frequency(files, "-") > 1) {
      throw new IllegalArgumentException("only one file can be standard input");
    }
    return files.stream().map(InputOptions::sourceOf).toList();
  }

  /** A column that no file has is probably misspelt. */
  void requireNamedColumns(List<Table> tables) {
    requireInAny(tables, chosen(), "--columns");
    requireInAny(tables, excluded, "--exclude");
    requireInAny(tables, Stream.ofNullable(weights).toList(), "--weights");
  }

  static void requireInAny(List<Table> tables, List<String> names, String option) {
    for (String name : names) {
      if (tables.stream().noneMatch(table -> has(table, name))) {
        throw new IllegalArgumentException(
            "no file has a column '%s' for %s; %s has %s"
                .formatted(
                    Names.printable(name),
                    option,
                    tables.get(0).source().orElse("the reference"),
                    Names.brief(tables.get(0).sourceNames())));
      }
    }
  }

  private static boolean has(Table table, String name) {
    return Names.find(table.sourceNames(), name).isPresent();
  }

  /** Returns what a distance uses of a table, which must have all the chosen columns. */
  NumericPart numbersOf(Table table) {
    for (String name : chosen()) {
      if (!has(table, name)) {
        throw new InputException(
            table.source().orElseThrow(),
            "there is no column '"
                + Names.printable(name)
                + "' among "
                + Names.brief(table.sourceNames()));
      }
    }
    NumericPart part = choosesColumns() ? NumericPart.ofAll(table) : table.numbers();
    return missing == Missing.ERROR ? part.requireComplete() : part;
  }

  /** Prints some notes on a table, and that it has no weights if it should. */
  void printNotes(Table table, List<String> notes, PrintWriter err) {
    String start = "note: " + table.source().orElseThrow() + ": ";
    notes.forEach(note -> err.println(start + note));
    noteOnWeights(table).ifPresent(note -> err.println(start + note));
  }

  Optional<String> noteOnWeights(Table table) {
    return weights != null && table.weights().isEmpty()
        ? Optional.of("no column '" + weights + "', so all rows have the same weight")
        : Optional.empty();
  }
}
