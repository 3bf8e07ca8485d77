package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.Distance;
import dev.barrow.report.DistanceTable;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that measures many files, or the groups of one, and prints a table of distances. */
abstract class ManySamplesCommand implements Callable<Integer> {
  @Option(names = "--csv", description = "Print the result as CSV.")
  private boolean csv;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the result to this file as CSV, instead of printing the table.")
  private @Nullable Path outFile;

  @Mixin private GroupOption groups;
  @Mixin private MethodOptions method;
  @Mixin private DebiasedOption debiased;
  @Mixin private SigmaOption sigma;
  @Mixin private InputOptions input;
  @Mixin private RunOptions run;
  @Spec private CommandSpec spec;

  /** Returns the files before those that hold the samples. */
  abstract List<String> leadingFiles();

  abstract List<String> sampleFiles();

  /** Checks the command's own options, before any file is read. */
  abstract Job jobFor(Distance<?> distance, TerminalProgress progress);

  /** Measures the samples. The first file of all sets the order of the columns. */
  interface Job {
    DistanceTable run(NumericPart firstFile, SampleFiles samples);
  }

  @Override
  public final Integer call() throws IOException {
    if (csv && run.json) {
      throw new IllegalArgumentException("give either --csv or --json");
    }
    groups.check(sampleFiles());
    Distance<?> distance = debiased.applyTo(method.distanceOrSmooth(sigma, run.seed), method);
    List<String> files = Stream.concat(leadingFiles().stream(), sampleFiles().stream()).toList();
    DistanceTable table;
    try (OutputFiles outputs = new OutputFiles(files.toArray(String[]::new));
        Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err())) {
      Job job = jobFor(distance.on(device), progress);
      OutputFiles.Draft draft = outFile == null ? null : outputs.claim(outFile);
      List<NumericPart> parts = read(files, device, progress);
      table = job.run(parts.getFirst(), groups.samplesOf(sampleFiles(), parts, err()));
      if (draft != null) {
        draft.write(table::writeCsv);
      }
      outputs.commit();
    }
    PrintWriter out = spec.commandLine().getOut();
    if (run.json) {
      table.printJson(out);
    } else if (csv) {
      table.writeCsv(out);
    } else {
      table.printText(out, outFile == null);
    }
    return 0;
  }

  final boolean isGrouped() {
    return groups.isGiven();
  }

  /** Returns the listener that also says early how long a long job will take. */
  final TimeEstimate estimating(TerminalProgress progress) {
    return new TimeEstimate(
        progress,
        System::nanoTime,
        method.fasterWay(),
        text -> {
          progress.erase();
          err().println("barrow: " + text);
        });
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }

  private List<NumericPart> read(List<String> files, Device device, TerminalProgress progress) {
    List<Table> tables =
        input.readAll(
            groups.applyTo(input.reader(device)), InputOptions.sourcesOf(files), progress);
    List<NumericPart> parts = tables.stream().map(input::numbersOf).toList();
    parts.forEach(part -> input.printNotes(part.table(), part.notes(), err()));
    return parts;
  }
}
