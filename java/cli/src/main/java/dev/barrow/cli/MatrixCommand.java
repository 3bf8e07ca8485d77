package dev.barrow.cli;

import dev.barrow.Distance;
import dev.barrow.DistanceMatrix;
import dev.barrow.PairwiseDistances;
import dev.barrow.Sample;
import dev.barrow.report.DistanceTable;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "matrix",
    description =
        "Measures the distance between every two files, or every two groups of one file. The"
            + " sample of a line is X, and that of a column is Y. --method can also be smooth.",
    footer = "%nExample:%n  barrow matrix sales.csv --by region --eps 0.05 --out matrix.csv")
final class MatrixCommand extends ManySamplesCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Two or more files of rows, or one with --by.")
  private List<String> files;

  @Override
  List<String> leadingFiles() {
    return List.of();
  }

  @Override
  List<String> sampleFiles() {
    return files;
  }

  @Override
  Job jobFor(Distance<?> distance, TerminalProgress progress) {
    if (files.size() == 1 && !isGrouped()) {
      throw new IllegalArgumentException("give two or more files, or one file with --by COLUMN");
    }
    return (firstFile, given) -> {
      DistanceMatrix matrix =
          PairwiseDistances.of(distance)
              .withNames(given.printableNames())
              .withProgress(estimating(progress))
              .solve(given.samples());
      DistanceTable table = DistanceTable.of(matrix, given.names());
      return table
          .withDetail("columns", firstFile.names())
          .withDetail("rows", given.samples().stream().map(Sample::size).toList())
          .withDetail("missing", given.missing());
    };
  }
}
