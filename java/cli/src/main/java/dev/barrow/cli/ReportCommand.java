package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.report.Report;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that reads one or two files, and prints one report on them. */
abstract class ReportCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "X",
      description =
          "A CSV, TSV, .npy or Parquet file, a folder of Parquet parts, or - for standard input.")
  String firstFile;

  @Mixin InputOptions input;
  @Mixin RunOptions run;
  @Spec private CommandSpec spec;

  /** The exit status, which {@link #report} may set. */
  int status;

  List<String> files() {
    return List.of(firstFile);
  }

  abstract Report report(Inputs inputs);

  /** Prints a remark while the work goes on, over any percentage that a terminal shows. */
  void note(String text) {
    PrintWriter err = spec.commandLine().getErr();
    err.println((TerminalProgress.IS_TERMINAL ? "\r" : "") + "barrow: " + text);
    err.flush();
  }

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    Report report;
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err)) {
      Inputs inputs =
          new Inputs(
              () -> read(device, progress),
              tables -> numbersOf(tables, err),
              device,
              progress,
              run.seed);
      report = report(inputs);
      for (int side = 0; side < inputs.missingRows().size(); side++) {
        report.addCount(side == 0 ? "missingX" : "missingY", inputs.missingRows().get(side));
      }
    }
    report.print(spec.commandLine().getOut(), run.json);
    return status;
  }

  private List<Table> read(Device device, TerminalProgress progress) {
    return input.readAll(input.reader(device), InputOptions.sourcesOf(files()), progress);
  }

  private List<NumericPart> numbersOf(List<Table> tables, PrintWriter err) {
    List<NumericPart> parts = tables.stream().map(input::numbersOf).toList();
    parts.forEach(part -> input.printNotes(part.table(), part.notes(), err));
    return parts;
  }
}
