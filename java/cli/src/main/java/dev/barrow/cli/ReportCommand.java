package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.cli.input.Inputs;
import dev.barrow.cli.input.Table;
import dev.barrow.cli.report.Report;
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
      description = "A CSV, TSV, .npy or Parquet file, or -.")
  String firstFile;

  @Mixin private InputOptions input;
  @Mixin RunOptions run;
  @Spec private CommandSpec spec;

  List<String> files() {
    return List.of(firstFile);
  }

  /** A command may leave out more columns, unless the user chose them. */
  List<Table> narrowed(List<Table> tables) {
    return tables;
  }

  abstract Report report(Inputs inputs);

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    Report report;
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err)) {
      Inputs inputs = new Inputs(() -> read(progress, err), device, progress, run.seed);
      report = report(inputs);
      for (int side = 0; side < files().size(); side++) {
        report.addCount(side == 0 ? "missingX" : "missingY", inputs.table(side).missingRows());
      }
    }
    report.print(spec.commandLine().getOut(), run.json);
    return report.status();
  }

  private List<Table> read(TerminalProgress progress, PrintWriter err) {
    List<Table> tables = input.readAll(files(), fraction -> progress.show("reading", fraction));
    progress.erase();
    tables = input.choosesColumns() ? tables : narrowed(tables);
    tables.forEach(table -> input.printNotes(table, err));
    return tables;
  }
}
