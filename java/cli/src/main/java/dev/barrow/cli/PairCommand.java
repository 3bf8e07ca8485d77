package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import dev.barrow.cli.input.Table;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that reads two files, and prints one report on them. */
abstract class PairCommand implements Runnable {
  /**
   * The files are read when a sample is first asked for, so that bad options are refused before
   * that. The second sample's columns are in the order of the first's.
   */
  final class Inputs {
    private final Device device;
    private final ProgressListener progress;
    private @Nullable Loaded loaded;

    private Inputs(Device device, ProgressListener progress) {
      this.device = device;
      this.progress = progress;
    }

    Sample first() {
      return load().first();
    }

    Sample second() {
      return load().second();
    }

    List<String> columns() {
      return load().columns();
    }

    Device device() {
      return device;
    }

    ProgressListener progress() {
      return progress;
    }

    long seed() {
      return run.seed;
    }

    private Loaded load() {
      if (loaded == null) {
        List<Table> tables = input.readBoth(firstFile, secondFile, spec.commandLine().getErr());
        Table reference = tables.get(0);
        loaded =
            new Loaded(
                reference.sampleLike(reference),
                tables.get(1).sampleLike(reference),
                reference.names());
      }
      return loaded;
    }
  }

  private record Loaded(Sample first, Sample second, List<String> columns) {}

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
      report = compare(new Inputs(device, progress));
    }
    report.print(spec.commandLine().getOut(), run.json);
  }
}
