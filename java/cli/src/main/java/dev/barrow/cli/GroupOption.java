package dev.barrow.cli;

import dev.barrow.io.TableReader;
import dev.barrow.table.NumericPart;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The choice between a sample for each file and a sample for each group of one file. */
final class GroupOption {
  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      description = "Make a sample of each group of rows in FILE that share a value.")
  private @Nullable String column;

  boolean isGiven() {
    return column != null;
  }

  void check(List<String> sampleFiles) {
    if (isGiven() && sampleFiles.size() > 1) {
      throw new IllegalArgumentException("--by takes the groups of one file, not of several");
    }
  }

  TableReader applyTo(TableReader reader) {
    return column == null ? reader : reader.withGroups(column);
  }

  /** The samples' files are the last of the parts, and the first part orders the columns. */
  SampleFiles samplesOf(List<String> sampleFiles, List<NumericPart> parts, PrintWriter err) {
    return isGiven()
        ? SampleFiles.ofGroups(
            parts.getLast(), parts.getFirst(), note -> err.println("note: " + note))
        : SampleFiles.ofFiles(
            sampleFiles,
            parts.subList(parts.size() - sampleFiles.size(), parts.size()),
            parts.getFirst());
  }
}
