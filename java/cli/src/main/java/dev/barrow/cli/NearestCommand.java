package dev.barrow.cli;

import dev.barrow.Distance;
import dev.barrow.NearestSamples;
import dev.barrow.Ranking;
import dev.barrow.report.DistanceTable;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "nearest",
    description =
        "Finds the files, or the groups of one file, that are nearest to X. Each of them is Y in"
            + " turn. --method can also be smooth.",
    footer = "%nExample:%n  barrow nearest today.csv history.csv --by day --count 3")
final class NearestCommand extends ManySamplesCommand {
  @Parameters(index = "0", paramLabel = "X", description = "The query.")
  private String queryFile;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE",
      description = "The candidates: files of rows, or one file with --by.")
  private List<String> files;

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "How many of the nearest to list (default: 5).")
  private int count = NearestSamples.DEFAULT_COUNT;

  @Override
  List<String> leadingFiles() {
    return List.of(queryFile);
  }

  @Override
  List<String> sampleFiles() {
    return files;
  }

  @Override
  Job jobFor(Distance<?> distance, TerminalProgress progress) {
    NearestSamples search = NearestSamples.of(distance).withCount(count).withProgress(progress);
    return (query, given) -> {
      Ranking ranking =
          search.withNames(given.printableNames()).fit(given.samples()).apply(query.toSample());
      return DistanceTable.of(ranking, given.names())
          .withDetail("columns", query.names())
          .withDetail("missingX", query.missingRows())
          .withDetail(
              "missing", Arrays.stream(ranking.indices()).mapToObj(given.missing()::get).toList());
    };
  }
}
