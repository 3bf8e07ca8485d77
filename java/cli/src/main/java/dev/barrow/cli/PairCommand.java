package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import dev.barrow.cli.input.Table;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that reads two files, and prints one report on them. */
abstract class PairCommand implements Runnable {
  /** The second sample's columns are in the order of the first's. */
  record Inputs(
      Sample first,
      Sample second,
      List<String> columns,
      Device device,
      ProgressListener progress,
      long seed) {}

  @Parameters(index = "0", paramLabel = "X", description = "A CSV, TSV or .npy file, or -.")
  String firstFile;

  @Parameters(index = "1", paramLabel = "Y", description = "The file to compare it with.")
  String secondFile;

  @Mixin private InputOptions input;
  @Mixin RunOptions run;
  @Spec private CommandSpec spec;

  abstract Report compare(Inputs inputs);

  @Override
  public void run() {
    PrintWriter err = spec.commandLine().getErr();
    Report report;
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err)) {
      List<Table> tables = input.readBoth(firstFile, secondFile, err);
      Table reference = tables.get(0);
      report =
          compare(
              new Inputs(
                  reference.sampleLike(reference),
                  tables.get(1).sampleLike(reference),
                  reference.names(),
                  device,
                  progress,
                  run.seed));
    }
    report.print(spec.commandLine().getOut(), run.json);
  }
}
