package dev.barrow.report;

import dev.barrow.Plan;
import dev.barrow.RowScore;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes results as CSV with a header. Text that a spreadsheet would run as a formula gets an
 * apostrophe in front. The caller must close the writer.
 */
public final class CsvOutput {
  private CsvOutput() {}

  /** Quotes a cell. An apostrophe keeps a spreadsheet from reading it as a formula. */
  static String text(String cell) {
    boolean mayRun = cell.matches("(?s)[\\s\\p{Cc}]*[-+=@＝＋－＠].*");
    return '"' + (mayRun ? "'" : "") + cell.replace("\"", "\"\"") + '"';
  }

  static String line(List<String> cells) {
    return cells.stream().map(CsvOutput::text).collect(Collectors.joining(","));
  }

  private static String line(Sample sample, int row) {
    return IntStream.range(0, sample.dimension())
        .mapToObj(column -> Double.toString(sample.get(row, column)))
        .collect(Collectors.joining(","));
  }

  static String unusedName(String wanted, List<String> columns) {
    return columns.stream().anyMatch(wanted::equalsIgnoreCase)
        ? unusedName("_" + wanted, columns)
        : wanted;
  }

  /** Returns the start of a line on a row, in which the first file is x and the second is y. */
  static String place(int side, int rowNumber) {
    return (side == 0 ? "x," : "y,") + rowNumber + ",";
  }

  /**
   * Writes a transport plan, with the columns {@code x_row,y_row,mass} and a line for each move.
   *
   * @param rowNumber gives the number to show for a row. Its arguments are 0 for the first sample
   *     or 1 for the second, and the row's index in that sample.
   * @throws IOException if the writer fails
   */
  public static void writePlan(Writer out, Plan plan, IntBinaryOperator rowNumber)
      throws IOException {
    out.write("x_row,y_row,mass\n");
    for (int move = 0; move < plan.size(); move++) {
      int from = rowNumber.applyAsInt(0, plan.firstRow(move));
      int to = rowNumber.applyAsInt(1, plan.secondRow(move));
      out.write(from + "," + to + "," + plan.mass(move) + "\n");
    }
  }

  /**
   * Writes the trimmed rows, with the columns {@code file,row,mass,share}. The file is x for the
   * first sample and y for the second. The mass is what was trimmed, and the share is that as a
   * fraction of the row's own mass.
   *
   * @param samples the samples that the score is of
   * @param rowNumber as for {@link #writePlan}
   * @throws IOException if the writer fails
   */
  public static void writeTrimmed(
      Writer out, RowScore score, SamplePair samples, IntBinaryOperator rowNumber)
      throws IOException {
    out.write("file,row,mass,share\n");
    for (int side = 0; side < 2; side++) {
      double[] trimmed = side == 0 ? score.trimmedFromFirst() : score.trimmedFromSecond();
      Sample sample = side == 0 ? samples.first() : samples.second();
      for (int row = 0; row < trimmed.length; row++) {
        if (trimmed[row] > 0) {
          String share = Words.rounded(trimmed[row] / sample.mass(row), 10);
          out.write(
              place(side, rowNumber.applyAsInt(side, row)) + trimmed[row] + "," + share + "\n");
        }
      }
    }
  }

  /**
   * Writes a sample's rows of positive mass, with the mass in a last column named {@code weight}.
   *
   * @param columns the names of the sample's columns
   * @throws IOException if the writer fails
   */
  public static void writeWeighted(Writer out, List<String> columns, Sample sample)
      throws IOException {
    out.write(line(columns) + "," + unusedName("weight", columns) + "\n");
    for (int row = 0; row < sample.size(); row++) {
      if (sample.mass(row) > 0) {
        out.write(line(sample, row) + "," + sample.mass(row) + "\n");
      }
    }
  }
}
