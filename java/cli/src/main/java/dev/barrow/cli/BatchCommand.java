package dev.barrow.cli;

import dev.barrow.BarrowException;
import dev.barrow.Device;
import dev.barrow.Distance;
import dev.barrow.Outcome;
import dev.barrow.Prepared;
import dev.barrow.Sample;
import dev.barrow.Score;
import dev.barrow.io.InputException;
import dev.barrow.io.TableReader;
import dev.barrow.report.Report;
import dev.barrow.table.Names;
import dev.barrow.table.NumericPart;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "batch",
    description =
        "Measures the distance from a reference to many files, or to each group of rows in one"
            + " file. It prints one JSON line for each. For a verdict on each, use monitor.",
    footer = "%nExample:%n  barrow batch reference.csv monday.csv tuesday.csv --eps 0.05")
final class BatchCommand implements Runnable {
  /** Samples are read and solved in waves, so that memory does not grow with their number. */
  private static final int SAMPLES_PER_WAVE = 4096;

  private static final long NUMBERS_PER_WAVE = 1 << 24;

  @Parameters(index = "0", paramLabel = "X", description = "The reference file.")
  private String referenceFile;

  @Parameters(index = "1..*", paramLabel = "Y", description = "The files to measure against X.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      description =
          "Measure each group of rows that share a value in this column. The groups come from Y, or"
              + " from X if there is no Y.")
  private @Nullable String groupColumn;

  @Mixin private MethodOptions method;
  @Mixin private DebiasedOption debiased;
  @Mixin private InputOptions input;
  @Mixin private RunOptions run;
  @Spec private CommandSpec spec;

  /** A sample that has yet to be made, and the start of its line. */
  private record Job(Report line, Function<Report, Sample> sample) {}

  @Override
  public void run() {
    if (groupColumn == null ? files.isEmpty() : files.size() > 1) {
      throw new IllegalArgumentException(
          "give files to measure against the reference, or give --by COLUMN with at most one such"
              + " file");
    }
    PrintWriter err = spec.commandLine().getErr();
    Distance<?> distance = debiased.applyTo(method.distance(run.seed), method);
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err)) {
      TableReader reader =
          groupColumn == null ? input.reader(device) : input.reader(device).withGroups(groupColumn);
      NumericPart reference = read(referenceFile, reader);
      List<Job> jobs =
          groupColumn == null ? fileJobs(reference, reader) : groupJobs(reference, reader);
      Prepared<?> prepared = distance.on(device).prepare(reference.toSample());
      int failures = 0;
      for (int done = 0; done < jobs.size(); ) {
        List<Outcome<Sample>> wave = load(jobs.subList(done, jobs.size()));
        Iterator<? extends Outcome<? extends Score>> scores =
            prepared
                .solveAll(wave.stream().filter(Outcome::succeeded).map(Outcome::get).toList())
                .iterator();
        progress.erase();
        for (Outcome<Sample> sample : wave) {
          failures += print(jobs.get(done++).line(), sample, scores, reference.names()) ? 0 : 1;
        }
        spec.commandLine().getOut().flush();
        progress.advancedTo((double) done / jobs.size());
      }
      if (failures > 0) {
        throw new IllegalArgumentException(
            failures
                + " of "
                + jobs.size()
                + " samples could not be measured; see \"error\" in their lines");
      }
    }
  }

  private NumericPart read(String file, TableReader reader) {
    NumericPart table = input.numbersOf(reader.read(InputOptions.sourceOf(file)));
    input.printNotes(table.table(), table.notes(), spec.commandLine().getErr());
    return table;
  }

  private List<Job> fileJobs(NumericPart reference, TableReader reader) {
    return files.stream()
        .map(file ->
            new Job(
                new Report().add("file", file),
                line -> {
                  NumericPart table = read(file, reader);
                  input.requireNamedColumns(List.of(reference.table(), table.table()));
                  line.addCount("missingX", reference.missingRows())
                      .addCount("missingY", table.missingRows());
                  return table.toSampleLike(reference);
                }))
        .toList();
  }

  private List<Job> groupJobs(NumericPart reference, TableReader reader) {
    NumericPart table = files.isEmpty() ? reference : read(files.get(0), reader);
    input.requireNamedColumns(List.of(reference.table(), table.table()));
    List<Job> jobs = new ArrayList<>();
    table
        .table()
        .groups()
        .orElseThrow(() ->
            new InputException(
                table.table().source().orElseThrow(),
                "the column for --by is not among " + Names.brief(table.table().sourceNames())))
        .rowsByText()
        .forEach((name, rows) ->
            jobs.add(
                new Job(
                    new Report().add("group", name),
                    line -> {
                      int[] complete = Arrays.stream(rows).filter(table::isComplete).toArray();
                      line.addCount("missingX", reference.missingRows())
                          .addCount("missingY", rows.length - complete.length);
                      return table.toSampleLike(reference, complete);
                    })));
    return jobs;
  }

  private static List<Outcome<Sample>> load(List<Job> jobs) {
    List<Outcome<Sample>> wave = new ArrayList<>();
    long numbers = 0;
    while (wave.size() < Math.min(jobs.size(), SAMPLES_PER_WAVE) && numbers < NUMBERS_PER_WAVE) {
      try {
        Job job = jobs.get(wave.size());
        Sample sample = job.sample().apply(job.line());
        numbers += (long) sample.size() * sample.dimension();
        wave.add(Outcome.of(sample));
      } catch (IllegalArgumentException | BarrowException e) {
        wave.add(Outcome.failed(e));
      }
    }
    return wave;
  }

  /** Returns whether there was a score. */
  private boolean print(
      Report line,
      Outcome<Sample> sample,
      Iterator<? extends Outcome<? extends Score>> scores,
      List<String> columns) {
    Outcome<?> outcome = sample;
    if (sample.succeeded()) {
      Outcome<? extends Score> score = scores.next();
      line.add("rows", sample.get().size());
      outcome = score.map(found -> line.addScore(found, columns));
    }
    outcome.failure().ifPresent(failure -> line.add("error", String.valueOf(failure.getMessage())));
    line.print(spec.commandLine().getOut(), true);
    return outcome.succeeded();
  }
}
