package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.Windowing;
import dev.barrow.io.InputException;
import dev.barrow.io.TableReader;
import dev.barrow.io.TableSource;
import dev.barrow.report.ComparisonReport;
import dev.barrow.report.Timeline;
import dev.barrow.table.Kind;
import dev.barrow.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
        "Judges many files, periods or groups against one reference, with a verdict for each.")
final class MonitorCommand implements Callable<Integer> {
  private static final List<String> SAVED_OPTIONS =
      List.of(
          "--level",
          "--tolerance",
          "--max-unmatched",
          "--replicates",
          "--seed",
          "--categorical",
          "--numeric");

  @Parameters(
      index = "0",
      paramLabel = "REFERENCE",
      description = "A table of healthy rows, or a saved monitor.")
  private String referenceFile;

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description =
          "The files to judge. Without any, each window of the reference meets the rest of it.")
  private List<String> files = new ArrayList<>();

  @Mixin private WindowOptions windows;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Write the monitor there, for later runs or a service.")
  private @Nullable Path saveFile;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write the timeline there, as one page.")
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
          "give files to judge, or a way to cut the reference into windows, or only --save");
    }
    List<String> inputs = Stream.concat(Stream.of(referenceFile), files.stream()).toList();
    List<TableSource> sources = InputOptions.sourcesOf(inputs);
    Comparison comparison = gate.comparison(run.seed);
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(spec.commandLine().getErr());
        OutputFiles outputs = new OutputFiles(inputs.toArray(String[]::new))) {
      OutputFiles.Draft saved = saveFile == null ? null : outputs.claim(saveFile);
      OutputFiles.Draft html = htmlFile == null ? null : outputs.claim(htmlFile);
      TableReader reader = windows.applyTo(kinds.applyTo(input.reader(device)), input);
      Monitor monitor =
          readyFor(
              load().orElseGet(() -> fit(reader.read(sources.getFirst()), comparison)).on(device));
      Timeline timeline = new Timeline(monitor);
      if (files.isEmpty()) {
        input.requireNamedColumns(List.of(monitor.reference()));
      }
      if (files.isEmpty() && !onlySaves) {
        if (monitor.periods() > 0) {
          note(
              "its own periods set the thresholds, so a change that several of them share counts as"
                  + " usual");
        }
        new Judge(timeline, device, progress)
            .againstTheRest(monitor, windows.cut(monitor.reference()));
      }
      for (int i = 0; i < files.size(); i++) {
        double done = i;
        Judge judge =
            new Judge(
                timeline,
                device,
                fraction -> progress.advancedTo((done + fraction) / files.size()));
        judge(judge, monitor, readerLike(monitor, reader), sources.get(i + 1));
      }
      if (saved != null) {
        saved.writeBytes(monitor.toBytes());
      }
      if (html != null) {
        html.write(out -> out.write(timeline.html()));
      }
      outputs.commit();
      progress.erase();
      spec.commandLine()
          .getOut()
          .print(onlySaves ? "" : run.json ? timeline.jsonLines() : timeline.text());
      return gate.statusOf(timeline.passes());
    }
  }

  private void note(String onReference) {
    spec.commandLine().getErr().println("note: " + referenceFile + ": " + onReference);
  }

  private Optional<Monitor> load() {
    Path file = Path.of(referenceFile);
    try {
      if (referenceFile.equals("-") || !Monitor.isSavedIn(file)) {
        return Optional.empty();
      }
    } catch (IOException e) {
      throw new InputException(referenceFile, e);
    }
    try {
      Monitor monitor = Monitor.load(file);
      // Without names, the columns are chosen to match the reference's by position.
      Stream.concat(
              SAVED_OPTIONS.stream(),
              Stream.of("--columns").filter(_ -> monitor.reference().hasNames()))
          .filter(spec.commandLine().getParseResult()::hasMatchedOption)
          .forEach(option -> {
            throw new InputException(
                referenceFile,
                "a saved monitor keeps its own " + option + "; save it again from its table");
          });
      return Optional.of(monitor);
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private Monitor fit(Table reference, Comparison comparison) {
    kinds.requireIn(reference, input);
    input.printNotes(reference, reference.notes(), spec.commandLine().getErr());
    return Monitor.of(reference, kinds.applyTo(comparison, input, reference));
  }

  /** Calibrates a monitor if it can, and leaves out the columns that make the windows. */
  private Monitor readyFor(Monitor given) {
    Table reference = given.reference();
    Monitor monitor = given;
    if (windows.time().isPresent() && monitor.periods() == 0) {
      Optional<Windowing> periods = windows.periodsOf(reference);
      long count =
          periods.stream()
              .flatMap(each -> each.cut(reference).stream())
              .filter(each -> !each.name().isEmpty())
              .count();
      if (count >= Monitor.FEWEST_PERIODS) {
        monitor = monitor.calibrated(periods.orElseThrow());
      } else {
        note(
            "calibration needs %d periods and it has %d, so rows are taken for independent"
                .formatted(Monitor.FEWEST_PERIODS, count));
      }
    }
    List<String> leftOut = new ArrayList<>(windows.by().stream().toList());
    // Without names, the reader has left columns out by their numbers in each file.
    leftOut.addAll(reference.hasNames() ? input.excluded() : List.of());
    // A time that does not look like one would be compared, and differ in every window.
    List<String> time = windows.time().stream().toList();
    if (Arrays.stream(KindOptions.inTable(reference, time))
        .anyMatch(name -> reference.schema().kindOf(name) != Kind.TIME)) {
      leftOut.addAll(time);
    }
    String[] names = KindOptions.inTable(reference, leftOut);
    return names.length == 0 ? monitor : monitor.excluding(names);
  }

  /** A saved monitor knows which columns were read verbatim, and which held the weights. */
  private TableReader readerLike(Monitor monitor, TableReader given) {
    TableReader reader =
        kinds.categorical().isEmpty()
            ? given.withCategories(monitor.categorical().toArray(String[]::new))
            : given;
    return monitor
        .reference()
        .weights()
        .filter(_ -> !input.choosesWeights())
        .map(weights -> reader.withWeights(weights.name()))
        .orElse(reader);
  }

  private void judge(Judge judge, Monitor given, TableReader reader, TableSource source) {
    List<Table> alike = reader.alike(given.reference(), reader.read(source));
    Table reference = alike.get(0);
    Table file = alike.get(1);
    input.requireNamedColumns(List.of(file, reference));
    input.printNotes(file, file.notes(), spec.commandLine().getErr());
    Monitor monitor =
        reference.columns().equals(given.reference().columns())
            ? given
            : given.withReference(reference);
    if (input.refusesMissing()) {
      ComparisonReport.of(monitor.score(file).report()).requireComplete();
    }
    if (windows.cutsFiles()) {
      judge.inWindows(monitor, file, windows.cut(file));
    } else {
      judge.whole(monitor, file);
    }
  }
}
