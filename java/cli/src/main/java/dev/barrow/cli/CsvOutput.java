package dev.barrow.cli;

import dev.barrow.Sample;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;

/** Writes CSV in which a user's text stays text. */
final class CsvOutput {
  private CsvOutput() {}

  /** Quotes a cell. An apostrophe keeps a spreadsheet from reading it as a formula. */
  static String text(String cell) {
    boolean mayRun = cell.matches("(?s)[\\s\\p{Cc}]*[-+=@＝＋－＠].*");
    return '"' + (mayRun ? "'" : "") + cell.replace("\"", "\"\"") + '"';
  }

  /** Writes the rows that have mass, with that in a last column. */
  static void writeWeighted(Writer out, List<String> columns, Sample sample) throws IOException {
    String name = "weight";
    while (columns.stream().anyMatch(name::equalsIgnoreCase)) {
      name = "_" + name;
    }
    out.write(
        columns.stream().map(CsvOutput::text).collect(Collectors.joining(",")) + "," + name + "\n");
    for (int row = 0; row < sample.size(); row++) {
      if (sample.mass(row) > 0) {
        for (int column = 0; column < sample.dimension(); column++) {
          out.write(sample.get(row, column) + ",");
        }
        out.write(sample.mass(row) + "\n");
      }
    }
  }
}
