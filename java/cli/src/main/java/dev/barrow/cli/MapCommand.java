package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.MappedRows;
import dev.barrow.Mapping;
import dev.barrow.Sample;
import dev.barrow.TransportMap;
import dev.barrow.io.TableSource;
import dev.barrow.report.MappedTable;
import dev.barrow.report.Report;
import dev.barrow.report.TableCsv;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "map",
    description = "Maps rows from the distribution of X to that of Y. Junk is listed, not mapped.",
    footer = "%nExample:%n  barrow map drifted.csv reference.csv --eps 0.1 --out corrected.csv")
final class MapCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "X", description = "The file to map from.")
  private String sourceFile;

  @Parameters(index = "1", paramLabel = "Y", description = "The file to map to.")
  private String targetFile;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "Write the mapped rows there as CSV, with their other columns and a status.")
  private Path outFile;

  @Option(
      names = "--new",
      paramLabel = "FILE",
      description = "Map the rows of this file instead of those of X, by the map from X to Y.")
  private @Nullable String newFile;

  @Mixin private MatchingOptions matching;

  @Option(names = "--eps-x", paramLabel = "SHARE", description = "Replace --eps for X.")
  private @Nullable Double epsX;

  @Option(names = "--eps-y", paramLabel = "SHARE", description = "Replace --eps for Y.")
  private @Nullable Double epsY;

  @Option(
      names = "--neighbours",
      paramLabel = "K",
      description = "Move each row as its K nearest rows of X move on average (default: 1).")
  private int neighbours = 1;

  @Mixin private InputOptions input;
  @Mixin private RunOptions run;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    List<String> files =
        newFile == null
            ? List.of(sourceFile, targetFile)
            : List.of(sourceFile, targetFile, newFile);
    List<TableSource> sources = new ArrayList<>(InputOptions.sourcesOf(files));
    int mappedSide = newFile == null ? 0 : 2;
    PrintWriter err = spec.commandLine().getErr();
    Report report;
    try (Device device = run.openDevice();
        TerminalProgress progress = new TerminalProgress(err);
        OutputFiles outputs = new OutputFiles(files.toArray(String[]::new))) {
      OutputFiles.Draft out = outputs.claim(outFile);
      RereadableFile file = new RereadableFile(files.get(mappedSide));
      sources.set(mappedSide, file.source());
      List<Table> tables = input.readAll(input.reader(device), sources, progress);
      List<NumericPart> parts = MatchingOptions.measurementsOf(tables, input, err);
      NumericPart rows = parts.get(mappedSide);
      Sample given = rows.toSampleLike(parts.getFirst());
      TransportMap map = fit(parts, device, progress);
      MappedRows mapped = map.apply(given);
      Table table =
          MappedTable.of(
              file.readWhole(rows, input.reader(device)),
              rows.namesLike(parts.getFirst()),
              rows.completeRows(),
              mapped);
      out.write(writer -> TableCsv.write(writer, table));
      outputs.commit();
      progress.erase();
      report = report(parts, map, mapped);
    }
    report.print(spec.commandLine().getOut(), run.json);
  }

  private TransportMap fit(List<NumericPart> parts, Device device, TerminalProgress progress) {
    return Mapping.of(parts.get(1).toSampleLike(parts.getFirst()))
        .trimming(
            Objects.requireNonNullElse(epsX, matching.eps),
            Objects.requireNonNullElse(epsY, matching.eps))
        .withScaledColumns(!matching.isUnscaled)
        .withNeighbours(neighbours)
        .withSeed(run.seed)
        .on(device)
        .withProgress(progress)
        .fit(parts.getFirst().toSample());
  }

  private Report report(List<NumericPart> parts, TransportMap map, MappedRows mapped) {
    Report report =
        new Report()
            .add("columns", parts.getFirst().names())
            .add("meanShift", mapped.meanShift())
            .add("mappedRows", mapped.rows().size() - mapped.junkRows().length);
    PrintWriter err = spec.commandLine().getErr();
    report.add("junkX", MatchingOptions.junkOf(parts.get(0), map.sourceJunk(), err));
    report.add("junkY", MatchingOptions.junkOf(parts.get(1), map.targetJunk(), err));
    report.addCount("missingX", parts.get(0).missingRows());
    report.addCount("missingY", parts.get(1).missingRows());
    if (newFile != null) {
      report.add("junkNew", MatchingOptions.rowNumbers(parts.get(2), mapped.junkRows()));
      report.addCount("missingNew", parts.get(2).missingRows());
    }
    return report;
  }
}
