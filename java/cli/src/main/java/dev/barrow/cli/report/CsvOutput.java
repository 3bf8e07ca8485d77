package dev.barrow.cli.report;

import dev.barrow.Sample;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes CSV in which a user's text stays text. */
public final class CsvOutput {
  private CsvOutput() {}

  /** Quotes a cell. An apostrophe keeps a spreadsheet from reading it as a formula. */
  private static String text(String cell) {
    boolean mayRun = cell.matches("(?s)[\\s\\p{Cc}]*[-+=@＝＋－＠].*");
    return '"' + (mayRun ? "'" : "") + cell.replace("\"", "\"\"") + '"';
  }

  public static String line(List<String> cells) {
    return cells.stream().map(CsvOutput::text).collect(Collectors.joining(","));
  }

  public static String line(Sample sample, int row) {
    return IntStream.range(0, sample.dimension())
        .mapToObj(column -> Double.toString(sample.get(row, column)))
        .collect(Collectors.joining(","));
  }

  /** Writes the rows that have mass, with that in a last column. */
  public static void writeWeighted(Writer out, List<String> columns, Sample sample)
      throws IOException {
    String name = "weight";
    while (columns.stream().anyMatch(name::equalsIgnoreCase)) {
      name = "_" + name;
    }
    out.write(line(columns) + "," + name + "\n");
    for (int row = 0; row < sample.size(); row++) {
      if (sample.mass(row) > 0) {
        out.write(line(sample, row) + "," + sample.mass(row) + "\n");
      }
    }
  }
}
