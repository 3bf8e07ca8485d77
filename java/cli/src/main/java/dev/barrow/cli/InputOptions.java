package dev.barrow.cli;

import dev.barrow.ProgressListener;
import dev.barrow.cli.input.ReadOptions;
import dev.barrow.cli.input.Table;
import dev.barrow.cli.input.TableFiles;
import java.io.File;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read files. */
final class InputOptions {
  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "COLUMN",
      description = "Compare only these columns, by name or by number from 1.")
  private @Nullable List<String> columns;

  @Option(
      names = "--weights",
      paramLabel = "COLUMN",
      description = "Weigh the rows by this column.")
  private @Nullable String weights;

  @Option(
      names = "--header",
      negatable = true,
      description = "Whether text files have a row of names. By default it is detected.")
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
      description = "drop (the default) leaves out a row that lacks a value, and error refuses it.")
  private Missing missing = Missing.DROP;

  boolean choosesColumns() {
    return columns != null;
  }

  ReadOptions readOptions() {
    if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
      throw new IllegalArgumentException("--decimal must be '.' or ',', not '" + decimalMark + "'");
    }
    return new ReadOptions(
        columns == null ? List.of() : columns,
        weights,
        null,
        header,
        decimalMark,
        missing == Missing.ERROR);
  }

  /** Reads one file, or two at once. */
  List<Table> readAll(List<String> files, ProgressListener progress) {
    if (files.equals(List.of("-", "-"))) {
      throw new IllegalArgumentException("only one file can be standard input");
    }
    ReadOptions options = readOptions();
    double bytes = Math.max(1, files.stream().mapToLong(file -> new File(file).length()).sum());
    LongAdder done = new LongAdder();
    List<CompletableFuture<Table>> readings =
        files.stream()
            .map(
                file ->
                    CompletableFuture.supplyAsync(
                        () -> TableFiles.read(file, options, done::add),
                        task -> new Thread(task).start()))
            .toList();
    List<Table> tables = new ArrayList<>();
    for (CompletableFuture<Table> reading : readings) {
      while (!reading
          .handle((table, failure) -> true)
          .completeOnTimeout(false, 200, TimeUnit.MILLISECONDS)
          .join()) {
        progress.advancedTo(Math.min(0.99, done.doubleValue() / bytes));
      }
      tables.add(join(reading));
    }
    requireWeights(tables);
    return tables;
  }

  private static Table join(CompletableFuture<Table> reading) {
    try {
      return reading.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  void requireWeights(List<Table> tables) {
    if (weights != null && tables.stream().noneMatch(Table::hasWeights)) {
      throw new IllegalArgumentException("no file has a column '" + weights + "' for --weights");
    }
  }

  void printNotes(Table table, PrintWriter err) {
    table.notes().forEach(note -> err.println("note: " + note));
    if (weights != null && !table.hasWeights()) {
      err.println(
          "note: " + table.file() + ": no column '" + weights + "', so rows weigh the same");
    }
  }
}
