package dev.barrow.report;

import dev.barrow.drift.Finding;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The junk rows as CSV: each once, with all its reasons. */
final class JunkCsv {
  private record Entry(double reach, String reason) {}

  private JunkCsv() {}

  static void write(Summary summary, Writer out) throws IOException {
    Table reference = summary.whole().table(0);
    int width = summary.whole().report().columns().size();
    List<String> names =
        IntStream.range(0, width)
            .boxed()
            .flatMap(place -> namesOf(reference, reference.column(place)))
            .toList();
    out.write(
        "file,row,reach,"
            + (width == 0 ? "" : CsvOutput.line(names) + ",")
            + CsvOutput.unusedName("reason", names)
            + "\n");
    for (int side = 0; side < 2; side++) {
      Table table = summary.whole().table(side);
      for (Map.Entry<Integer, Entry> junk : entriesOf(summary, side).entrySet()) {
        out.write(CsvOutput.place(side, junk.getKey()) + junk.getValue().reach() + ",");
        for (int place = 0; place < width; place++) {
          out.write(cellsOf(table.column(place), junk.getKey() - 1, reference.column(place)) + ",");
        }
        out.write(CsvOutput.text(junk.getValue().reason()) + "\n");
      }
    }
  }

  /** A segment adds the rows that are junk only within it. */
  private static Map<Integer, Entry> entriesOf(Summary summary, int side) {
    Map<Integer, Entry> entries = entriesOf(summary.whole(), side, "");
    for (Part segment : summary.segments()) {
      entriesOf(segment, side, summary.titleOf(segment) + ": ").forEach(entries::putIfAbsent);
    }
    return entries;
  }

  private static Map<Integer, Entry> entriesOf(Part part, int side, String start) {
    Map<Integer, Entry> entries = new TreeMap<>();
    for (Finding finding : part.junkFindings()) {
      String reason = start + finding.sentence();
      for (int row : Part.rowsOf(finding, side)) {
        entries.merge(
            part.rowNumber(side, row),
            new Entry(part.junk(side).reach(row), reason),
            (earlier, _) ->
                new Entry(earlier.reach(), earlier.reason() + " " + finding.sentence()));
      }
    }
    return entries;
  }

  /** Each coordinate of a vector has a column of its own. */
  static Stream<String> namesOf(Table table, Column column) {
    return column instanceof VectorColumn vectors
        ? IntStream.rangeClosed(1, vectors.dimension())
            .mapToObj(
                axis -> table.hasNames() ? column.name() + "[" + axis + "]" : String.valueOf(axis))
        : Stream.of(column.name());
  }

  private static String cellsOf(Column column, int row, Column inHeader) {
    int cells = inHeader instanceof VectorColumn vectors ? vectors.dimension() : 1;
    if (column.isMissing(row)) {
      return ",".repeat(cells - 1);
    }
    if (column instanceof VectorColumn vectors && vectors.dimension() == cells) {
      return IntStream.range(0, cells)
          .mapToDouble(axis -> vectors.get(row, axis))
          .mapToObj(value ->
              Double.isFinite(value)
                  ? Double.toString(value)
                  : CsvOutput.text(Double.toString(value)))
          .collect(Collectors.joining(","));
    }
    boolean isNumber = column instanceof NumberColumn numbers && !numbers.isInvalid(row);
    return (isNumber ? column.text(row) : CsvOutput.text(column.text(row))) + ",".repeat(cells - 1);
  }
}
