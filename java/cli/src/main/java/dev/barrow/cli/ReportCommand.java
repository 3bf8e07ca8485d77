package dev.barrow.cli;

import dev.barrow.Device;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that reads one or two files, and prints one report on them. */
abstract class ReportCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "X", description = "A CSV, TSV or .npy file, or -.")
  String firstFile;

  @Mixin private InputOptions input;
  @Mixin RunOptions run;
  @Spec private CommandSpec spec;

  List<String> files() {
    return List.of(firstFile);
  }

  abstract Report report(Inputs inputs);

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    Report report;
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err)) {
      report = report(new Inputs(() -> input.readAll(files(), err), device, progress, run.seed));
    }
    report.print(spec.commandLine().getOut(), run.json);
    return report.hasFailed() ? Main.FAILED : 0;
  }
}
