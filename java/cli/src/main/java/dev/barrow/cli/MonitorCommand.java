package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.Monitor;
import dev.barrow.io.TableReader;
import dev.barrow.io.TableSource;
import dev.barrow.report.ComparisonReport;
import dev.barrow.report.Timeline;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "monitor",
    description =
        "Compares many windows of rows with one reference, and gives a verdict for each. A window"
            + " is a file, a period, a group or a number of rows.",
    footer = "%nExample:%n  barrow monitor february.csv march.csv --time day --every day")
final class MonitorCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "REFERENCE",
      description = "A table of rows that are known to be good, or a monitor that --save wrote.")
  private String referenceFile;

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description =
          "The files to compare with the reference. Without any, each window of the reference is"
              + " compared with the rest of the reference.")
  private List<String> files = new ArrayList<>();

  @Mixin private WindowOptions windows;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Save the monitor to this file, for later runs or for Java.")
  private @Nullable Path saveFile;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write the timeline to this file, as an HTML page.")
  private @Nullable Path htmlFile;

  @Mixin private GateOptions gate;
  @Mixin private KindOptions kinds;
  @Mixin private InputOptions input;
  @Mixin private RunOptions run;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    windows.check();
    boolean onlySaves =
        files.isEmpty() && saveFile != null && htmlFile == null && !gate.failsOnDrift();
    if (files.isEmpty() && !onlySaves && !windows.cutsFiles()) {
      throw new IllegalArgumentException(
          "give files to compare with the reference, or cut the reference into windows with"
              + " --every, --by or --window, or give only --save");
    }
    List<String> inputs = Stream.concat(Stream.of(referenceFile), files.stream()).toList();
    List<TableSource> sources = InputOptions.sourcesOf(inputs).subList(1, inputs.size());
    Comparison comparison = gate.comparison(run.seed);
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(spec.commandLine().getErr());
        OutputFiles outputs = new OutputFiles(inputs.toArray(String[]::new))) {
      OutputFiles.Draft saved = saveFile == null ? null : outputs.claim(saveFile);
      OutputFiles.Draft html = htmlFile == null ? null : outputs.claim(htmlFile);
      MonitorSource source =
          new MonitorSource(referenceFile, input, kinds, windows, spec.commandLine());
      Monitor monitor = source.open(comparison, device);
      Timeline timeline = new Timeline(monitor);
      Judge judge = new Judge(timeline, device, progress);
      if (files.isEmpty()) {
        input.requireNamedColumns(List.of(monitor.reference()));
        windows.requireIn(monitor.reference());
      } else {
        judgeFiles(judge, monitor, source.readerFor(monitor, device), sources);
      }
      if (files.isEmpty() && !onlySaves) {
        if (monitor.periods() > 0) {
          source.note(
              "the thresholds were calibrated on these same periods, so a change that several of"
                  + " them share counts as normal");
        }
        judge.againstTheRest(monitor, windows.cut(monitor.reference()));
      }
      if (saved != null) {
        saved.writeBytes(monitor.toBytes());
      }
      if (html != null) {
        html.write(out -> out.write(timeline.html()));
      }
      outputs.commit();
      progress.erase();
      if (!onlySaves) {
        spec.commandLine().getOut().print(run.json ? timeline.jsonLines() : timeline.text());
      }
      return gate.statusOf(timeline.passes());
    }
  }

  private void judgeFiles(
      Judge judge, Monitor given, TableReader reader, List<TableSource> sources) {
    List<Table> headings = new ArrayList<>();
    for (TableSource source : sources) {
      List<Table> alike = reader.alike(given.reference(), reader.read(source));
      Table reference = alike.get(0);
      Table file = alike.get(1);
      input.printNotes(file, file.notes(), spec.commandLine().getErr());
      Monitor monitor =
          reference.columns().equals(given.reference().columns())
              ? given
              : given.withReference(reference);
      if (input.refusesMissing()) {
        ComparisonReport.of(monitor.score(file).report()).requireComplete();
      }
      Judge own = judge.forPart(headings.size(), sources.size());
      if (windows.cutsFiles()) {
        own.inWindows(monitor, file, windows.cut(file));
      } else {
        own.whole(monitor, file);
      }
      headings.add(
          Table.of(NumberColumn.of(""))
              .withSource(source.name())
              .withSourceNames(file.sourceNames()));
    }
    headings.add(given.reference());
    input.requireNamedColumns(headings);
  }
}
