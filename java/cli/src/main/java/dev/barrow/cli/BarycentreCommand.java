package dev.barrow.cli;

import dev.barrow.Barycentre;
import dev.barrow.Device;
import dev.barrow.RobustBarycentre;
import dev.barrow.report.Report;
import dev.barrow.report.TableCsv;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "barycentre",
    description =
        "Averages several files, or the groups of one, as distributions, without their junk.",
    footer =
        "%nExample:%n  barrow barycentre a.csv b.csv c.csv --eps 0.1 --rows 500 --out average.csv")
final class BarycentreCommand implements Runnable {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "The files to average, or one with --by.")
  private List<String> files;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "Write the barycentre's rows there, as CSV.")
  private Path outFile;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "The number of rows to find (default: the largest sample's, up to 1000).")
  private @Nullable Integer rows;

  @Option(
      names = "--shares",
      split = ",",
      paramLabel = "WEIGHT",
      description = "How much each file or group counts, in order. By default they count equally.")
  private double @Nullable [] shares;

  @Mixin private GroupOption groups;
  @Mixin private MatchingOptions matching;
  @Mixin private InputOptions input;
  @Mixin private RunOptions run;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    groups.check(files);
    PrintWriter err = spec.commandLine().getErr();
    Report report;
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err);
        OutputFiles outputs = new OutputFiles(files.toArray(String[]::new))) {
      OutputFiles.Draft out = outputs.claim(outFile);
      List<Table> tables =
          input.readAll(
              groups.applyTo(input.reader(device)), InputOptions.sourcesOf(files), progress);
      List<NumericPart> parts = MatchingOptions.measurementsOf(tables, input, err);
      SampleFiles samples = groups.samplesOf(files, parts, err);
      Barycentre found = chosen(samples).on(device).withProgress(progress).solve();
      out.write(writer -> TableCsv.write(writer, tableOf(found, parts.getFirst())));
      outputs.commit();
      progress.erase();
      report = report(found, samples, parts.getFirst(), err);
    }
    report.print(spec.commandLine().getOut(), run.json);
  }

  private RobustBarycentre chosen(SampleFiles samples) {
    RobustBarycentre barycentre =
        RobustBarycentre.of(samples.samples())
            .trimming(matching.eps)
            .withScaledColumns(!matching.isUnscaled)
            .withSeed(run.seed);
    barycentre = rows == null ? barycentre : barycentre.withRows(rows);
    return shares == null ? barycentre : barycentre.withShares(shares);
  }

  private static Table tableOf(Barycentre found, NumericPart model) {
    Table numbered = Table.of(found.rows());
    List<String> names = model.names();
    return model.table().hasNames()
        ? Table.of(
            IntStream.range(0, names.size())
                .mapToObj(place -> numbered.column(place).named(names.get(place)))
                .toList())
        : numbered;
  }

  private Report report(Barycentre found, SampleFiles samples, NumericPart model, PrintWriter err) {
    List<String> names = samples.printableNames();
    List<int[]> junk = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name =
          groups.isGiven() ? files.getFirst() + ", group '" + names.get(i) + "'" : names.get(i);
      junk.add(MatchingOptions.junkOf(name, samples.fileRows().get(i), found.junk().get(i), err));
    }
    Report report = groups.isGiven() ? new Report().add("names", samples.names()) : new Report();
    return report
        .add("columns", model.names())
        .add("rows", found.rows().size())
        .add("mean", found.mean())
        .add("cost", found.cost())
        .add("distances", found.distances())
        .add("junk", junk)
        .add("iterations", found.iterations())
        .add("missing", samples.missing());
  }
}
