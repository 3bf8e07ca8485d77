package dev.barrow.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads delimited text in one pass, without making a string of each number. */
final class CsvTableReader extends AbstractBaseCsvCallbackHandler<Rows> {
  private static final int HEAD_BYTES = 4 << 20;
  private static final Set<String> TOTALS =
      Set.of("total", "total:", "totals", "grand total", "sum");
  private static final int LONGEST_TOTALS_LABEL = 11;

  private final String file;
  private final CsvLayout layout;
  private final Columns columns;
  private final Rows rows;
  private final int[] sources;
  private final boolean[] isRead;

  /** Columns that have no name and were empty in the first lines. */
  private final boolean[] mustBeEmpty;

  private final ReadOptions options;
  private final boolean[] hasNumber;

  /**
   * A column that starts out empty may turn out to be text. That is a fault once it has a number.
   */
  private final Map<Integer, InputException> doubts = new HashMap<>();

  private final double[] cells;
  private final double[] row;
  private int firstTotalsRow = -1;
  private int column;
  private boolean isBlank;
  private String group = "";
  private @Nullable String fault;

  private CsvTableReader(String file, CsvLayout layout, ReadOptions options) {
    this.options = options;
    this.file = file;
    this.layout = layout;
    columns = layout.columns();
    rows = new Rows(columns, false);
    sources = Rows.sourcesOf(columns);
    row = new double[sources.length];
    cells = new double[columns.names().size()];
    hasNumber = new boolean[cells.length];
    isRead = new boolean[cells.length];
    Arrays.stream(sources).forEach(source -> isRead[source] = true);
    mustBeEmpty = new boolean[cells.length];
    columns.empty().forEach(empty -> mustBeEmpty[empty] = true);
  }

  static Table read(String file, InputStream in, ReadOptions options) throws IOException {
    byte[] head = in.readNBytes(HEAD_BYTES);
    if (head.length < 4) {
      // FastCSV misreads a stream that is shorter than the longest byte-order mark.
      head = (new String(head, ISO_8859_1) + "\n\n\n\n").getBytes(ISO_8859_1);
    }
    CsvLayout layout = CsvLayout.of(file, head, head.length < HEAD_BYTES, options);
    CsvTableReader reader = new CsvTableReader(file, layout, options);
    try {
      Separator.reader(layout.separator())
          .build(reader, new SequenceInputStream(new ByteArrayInputStream(head), in))
          .forEach(unused -> {});
    } catch (CsvParseException e) {
      if (e.getCause() instanceof InputException cause) {
        throw cause;
      }
      if (e.getCause() instanceof OutOfMemoryError cause) {
        throw cause;
      }
      throw reader.atLine(String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage()));
    }
    List<String> notes = new ArrayList<>();
    if (layout.titleLines() > 0) {
      notes.add("skipped " + layout.titleLines() + " line(s) of text above the table");
    }
    if (reader.firstTotalsRow == reader.rows.size() - 1 && reader.firstTotalsRow > 0) {
      reader.rows.removeLast();
      notes.add("left out the last row, which is labelled as a total");
    }
    return Table.of(file, layout.columns(), reader.rows, notes, options);
  }

  @Override
  protected void handleBegin(long line) {
    column = 0;
    isBlank = true;
    group = "";
    fault = null;
  }

  @Override
  protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
    if (getStartingLineNumber() < layout.firstLine()
        || (length == 0 && layout.separator() == ' ')) {
      return;
    }
    int begin = offset;
    int end = offset + length;
    while (begin < end && Cells.isSpace(text[begin])) {
      begin++;
    }
    while (begin < end && Cells.isSpace(text[end - 1])) {
      end--;
    }
    isBlank &= begin == end;
    if (column == columns.groups()) {
      group = new String(text, begin, end - begin);
    }
    if (column >= cells.length || mustBeEmpty[column]) {
      if (begin < end && fault == null) {
        fault = "column " + (column + 1) + " has a value here, but none in the first rows";
      }
    } else if (isRead[column]) {
      cells[column] =
          begin == end ? Double.NaN : Cells.parse(text, begin, end, layout.decimalMark());
      if (cells[column] >= (column == columns.weights() ? 0 : -Double.MAX_VALUE)) {
        if (!hasNumber[column] && doubts.containsKey(column)) {
          throw doubts.get(column);
        }
        hasNumber[column] = true;
      } else if (fault == null) {
        noteFault(new String(text, begin, end - begin));
      }
    } else if (firstTotalsRow < 0 && end - begin <= LONGEST_TOTALS_LABEL) {
      String label = new String(text, begin, end - begin);
      firstTotalsRow = TOTALS.contains(label.toLowerCase(Locale.ROOT)) ? rows.size() : -1;
    }
    column++;
  }

  private void noteFault(String cell) {
    Cells.Kind kind = cell.isEmpty() ? Cells.Kind.MISSING : Cells.kindOf(cell);
    if (kind == Cells.Kind.MISSING && !options.refusesMissing()) {
      return;
    }
    String reason = columns.label(column) + ": " + complaint(cell);
    if (kind == Cells.Kind.TEXT
        && !hasNumber[column]
        && options.columns().isEmpty()
        && column != columns.weights()) {
      doubts.computeIfAbsent(column, same -> atLine(reason));
    } else {
      fault = reason;
    }
  }

  private String complaint(String cell) {
    String shown = "'" + Columns.printable(cell) + "'";
    if (cells[column] < 0) {
      return "the weight " + shown + " is negative";
    }
    return switch (Cells.kindOf(cell)) {
      case MISSING -> "the value is missing" + (cell.isEmpty() ? "" : " (" + shown + ")");
      case NUMBER ->
          shown + " is not a plain finite number like -1234" + layout.decimalMark() + "5";
      default -> shown + " is not a number";
    };
  }

  @Override
  protected Rows buildRecord() {
    if (isBlank) {
      return rows;
    }
    if (fault != null) {
      throw atLine(fault);
    }
    for (int absent = column; absent < cells.length; absent++) {
      if (!mustBeEmpty[absent] && (isRead[absent] || absent == columns.groups())) {
        throw atLine(columns.label(absent) + ": the value is missing (the row ends early)");
      }
    }
    for (int i = 0; i < row.length; i++) {
      row[i] = cells[sources[i]];
    }
    rows.add(row);
    if (columns.groups() >= 0) {
      rows.addGroup(group);
    }
    return rows;
  }

  private InputException atLine(String reason) {
    return new InputException(file, "line " + getStartingLineNumber() + ", " + reason);
  }
}
