package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.drift.Comparison;
import dev.barrow.hypothesis.Statistic;
import dev.barrow.report.ComparisonReport;
import dev.barrow.table.Table;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description =
        "Says whether a table differs from a reference, in which columns and by how much. It also"
            + " lists the junk: rows that are errors, such as placeholders.",
    footer =
        "%nExample:%n  barrow compare last-week.csv this-week.csv --fail-on-drift --html"
            + " report.html")
final class CompareCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "REFERENCE",
      description =
          "A CSV, TSV, .npy or Parquet file, a folder of Parquet parts, or - for standard input.")
  private String referenceFile;

  @Parameters(
      index = "1",
      paramLabel = "CURRENT",
      description = "The file to compare with the reference.")
  private String currentFile;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write the report to this file, as an HTML page.")
  private @Nullable Path htmlFile;

  @Option(
      names = "--unmatched",
      paramLabel = "FILE",
      description = "Write the junk rows and their reasons to this file, as CSV.")
  private @Nullable Path unmatchedFile;

  @Mixin private GateOptions gate;

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description =
          "How to compute the distance between whole rows in the JSON and HTML reports: exact or"
              + " sliced (default: exact up to 5,000 rows per file).")
  private Statistic method = Statistic.AUTOMATIC;

  @Mixin private ComparedColumns columns;
  @Mixin private InputOptions input;
  @Mixin private RunOptions run;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    Comparison comparison = gate.comparison(run.seed).withMethod(method);
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(spec.commandLine().getErr());
        OutputFiles outputs = new OutputFiles(referenceFile, currentFile)) {
      OutputFiles.Draft html = htmlFile == null ? null : outputs.claim(htmlFile);
      OutputFiles.Draft unmatched = unmatchedFile == null ? null : outputs.claim(unmatchedFile);
      ComparisonReport report =
          compare(comparison.on(device).withProgress(progress), device, progress);
      if (html != null) {
        html.write(out -> out.write(report.html()));
      }
      if (unmatched != null) {
        unmatched.write(report::writeJunkCsv);
      }
      String printed = run.json ? report.json() + "\n" : report.text();
      outputs.commit();
      progress.erase();
      PrintWriter out = spec.commandLine().getOut();
      out.print(printed);
      return gate.statusOf(report.passes());
    }
  }

  private ComparisonReport compare(
      Comparison comparison, Device device, TerminalProgress progress) {
    List<Table> tables =
        columns.read(
            input,
            input.reader(device).withProgress(fraction -> progress.show("reading", fraction)),
            List.of(referenceFile, currentFile));
    progress.erase();
    ComparisonReport report = columns.compare(comparison, input, tables.get(0), tables.get(1));
    return input.refusesMissing() ? report.requireComplete() : report;
  }
}
