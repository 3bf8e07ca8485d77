package dev.barrow.cli;

import dev.barrow.cli.report.ComparisonPage;
import dev.barrow.cli.report.CsvOutput;
import dev.barrow.cli.report.Findings;
import dev.barrow.cli.report.OutputFiles;
import dev.barrow.cli.report.Report;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.UnmatchedRows;
import dev.barrow.hypothesis.Statistic;
import dev.barrow.table.ColumnMatch;
import dev.barrow.table.Kind;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description =
        "Says whether Y changed from X, by how much, in which columns, and which rows are odd.")
final class CompareCommand extends PairCommand {
  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write the report there, as one page.")
  private @Nullable Path htmlFile;

  @Option(
      names = "--unmatched",
      paramLabel = "FILE",
      description = "Write the rows without a counterpart there, as CSV.")
  private @Nullable Path unmatchedFile;

  @Option(names = "--fail-on-drift", description = "Exit with 3 if there is drift.")
  private boolean failsOnDrift;

  @Option(
      names = "--level",
      paramLabel = "SHARE",
      description = "The share of false alarms to accept (default: 0.05).")
  private double level = 0.05;

  @Option(
      names = "--max-unmatched",
      paramLabel = "SHARE",
      description = "More rows without a counterpart than this are drift too (default: 0.1).")
  private double mostUnmatched = 0.1;

  @Option(
      names = "--replicates",
      paramLabel = "B",
      description = "The number of permutations (default: 999).")
  private int replicates = 999;

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "exact or sliced. By default the size decides.")
  private Statistic method = Statistic.AUTOMATIC;

  @Override
  List<NumericPart> narrowed(List<NumericPart> both) {
    try {
      return List.of(
          measurementsOf(both.get(0), both.get(1)), measurementsOf(both.get(1), both.get(0)));
    } catch (IllegalArgumentException e) {
      // Dates and identifiers are compared only if there is nothing else.
      return both;
    }
  }

  /** Dates and identifiers that are written as numbers would differ between any two extracts. */
  private static NumericPart measurementsOf(NumericPart own, NumericPart beside) {
    Table other = beside.table();
    ColumnMatch match = ColumnMatch.of(own.table(), other);
    List<Kind> kinds = own.table().schema().kinds();
    List<Kind> theirs = other.schema().kinds();
    IntPredicate isShared =
        place ->
            match.inCurrent(place).stream()
                .anyMatch(
                    there ->
                        !(own.table().column(place) instanceof NumberColumn)
                            || beside.names().contains(other.column(there).name()));
    NumericPart kept = own.without(isShared.negate(), Findings.UNSHARED);
    for (Kind kind : List.of(Kind.TIME, Kind.IDENTIFIER)) {
      kept =
          kept.without(
              place ->
                  kinds.get(place) == kind
                      || theirs.get(match.inCurrent(place).orElseThrow()) == kind,
              kind == Kind.TIME ? "date" : "index");
    }
    return kept;
  }

  @Override
  Report report(Inputs inputs) {
    if (!(mostUnmatched >= 0 && mostUnmatched <= 1)) {
      throw new IllegalArgumentException(
          "--max-unmatched must lie between 0 and 1, but is " + mostUnmatched);
    }
    Comparison comparison =
        Comparison.standard()
            .withLevel(level)
            .withReplicates(replicates)
            .withMethod(method)
            .withSeed(inputs.seed())
            .on(inputs.device())
            .withProgress(inputs.progress());
    try (OutputFiles outputs = new OutputFiles(firstFile, secondFile)) {
      OutputFiles.Draft html = htmlFile == null ? null : outputs.claim(htmlFile);
      OutputFiles.Draft unmatched = unmatchedFile == null ? null : outputs.claim(unmatchedFile);
      Findings findings =
          new Findings(comparison.compare(inputs.first(), inputs.second()), inputs, mostUnmatched);
      if (html != null) {
        html.write(out -> out.write(new ComparisonPage(findings).html()));
      }
      if (unmatched != null) {
        unmatched.write(out -> writeUnmatched(out, findings));
      }
      outputs.commit();
      return reportOf(findings)
          .saying(findings.lines())
          .exitingWith(failsOnDrift && findings.isDrift() ? Main.DRIFT : 0);
    }
  }

  private static Report reportOf(Findings findings) {
    DriftReport found = findings.report();
    Inputs inputs = findings.inputs();
    return new Report()
        .add("drift", findings.isDrift())
        .add("eps", found.eps())
        .add("shareX", found.reference().share())
        .add("shareY", found.current().share())
        .add("distance", found.movement().distance())
        .add("plainDistance", found.movement().plainDistance())
        .add("noiseDistance", found.movement().noiseDistance())
        .add("method", findings.method())
        .add("pValue", found.test().pValue())
        .add("significant", found.isSignificant())
        .add("movedColumns", found.movedColumns().stream().map(findings::nameOf).toList())
        .add(
            "columns",
            found.columns().stream()
                .map(
                    change ->
                        new Report()
                            .add("name", findings.nameOf(change))
                            .add("medianX", change.referenceMedian())
                            .add("medianY", change.currentMedian())
                            .add("distance", change.distance())
                            .add("pValue", change.pValue()))
                .toList())
        .add("outliersX", inputs.rowNumbers(0, found.reference().rows()))
        .add("outliersY", inputs.rowNumbers(1, found.current().rows()))
        .add("rowsX", inputs.table(0).size())
        .add("rowsY", inputs.table(1).size())
        .add("leftOutX", inputs.numbers(0).leftOut())
        .add("leftOutY", inputs.numbers(1).leftOut());
  }

  private static void writeUnmatched(Writer out, Findings findings) throws IOException {
    Inputs inputs = findings.inputs();
    out.write("file,row,reach," + CsvOutput.line(inputs.columns()) + "\n");
    for (int side = 0; side < 2; side++) {
      UnmatchedRows unmatched = findings.unmatched(side);
      for (int row : unmatched.rows()) {
        out.write(
            (side == 0 ? "x," : "y,")
                + inputs.rowNumber(side, row)
                + ","
                + unmatched.reach(row)
                + ","
                + CsvOutput.line(inputs.sample(side), row)
                + "\n");
      }
    }
  }
}
