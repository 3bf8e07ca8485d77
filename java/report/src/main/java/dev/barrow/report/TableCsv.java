package dev.barrow.report;

import dev.barrow.ModuleSupport;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Writes a table as CSV in which numbers stay numbers and text stays text. */
public final class TableCsv {
  /** A code such as 007 is not one of these, so it is quoted. */
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)?(\\.\\d+)?(?<=\\d)([eE][-+]?\\d+)?");

  /** A minus before digits and separators starts no formula. */
  private static final Pattern NEGATIVE = Pattern.compile("-[\\d.,]*");

  private TableCsv() {}

  /**
   * Writes the names, if the table has them, and then its rows. A missing cell is empty, and text
   * that a spreadsheet would run as a formula starts with an apostrophe.
   *
   * @param out where to write. It is not closed.
   * @param table the columns to write. Its weights and groups are not written.
   * @throws IOException if the writer throws it
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public static void write(Writer out, Table table) throws IOException {
    if (table.hasNames()) {
      out.write(CsvOutput.line(table.names()) + "\n");
    }
    List<IntFunction<String>> columns = table.columns().stream().map(TableCsv::cellsOf).toList();
    StringBuilder line = new StringBuilder();
    for (int row = 0; row < table.size(); row++) {
      ModuleSupport.checkInterrupted();
      line.setLength(0);
      for (IntFunction<String> cells : columns) {
        line.append(cells.apply(row)).append(',');
      }
      line.setCharAt(line.length() - 1, '\n');
      out.append(line);
    }
  }

  private static IntFunction<String> cellsOf(Column column) {
    return switch (column) {
      case CategoryColumn text -> {
        List<String> cells = text.labels().stream().map(TableCsv::cellOf).toList();
        yield row -> text.isMissing(row) ? "" : cells.get(text.code(row));
      }
      case NumberColumn numbers ->
          row -> numbers.isInvalid(row) ? cellOf(numbers.text(row)) : numbers.text(row);
      default -> row -> column.isMissing(row) ? "" : cellOf(column.text(row));
    };
  }

  private static String cellOf(String text) {
    if (NUMBER.matcher(text).matches()) {
      return text;
    }
    return NEGATIVE.matcher(text).matches() ? '"' + text + '"' : CsvOutput.text(text);
  }
}
