package dev.barrow.io;

import dev.barrow.io.Cells.Kind;
import dev.barrow.io.Separator.Line;
import dev.barrow.table.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How a text file holds its table, judged from its first lines.
 *
 * @param firstLine the line on which the data starts, from 1
 * @param titleLines how many lines of other text stand above the table
 * @param names every column's name, which without a header is its number from 1
 * @param kinds what each column holds in the first lines, which does not bind the later ones
 */
record CsvLayout(
    char separator,
    char decimalMark,
    int firstLine,
    int titleLines,
    List<String> names,
    boolean isNamed,
    List<Kind> kinds) {

  /** The separator of a file with one column, in which commas are decimal marks. */
  private static final char NO_SEPARATOR = ';';

  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");

  static CsvLayout of(Head head, Reading reading) {
    Character decimalMark = reading.options().decimalMark;
    Separator split = Separator.choose(head);
    if (split.mark() == ','
        && (decimalMark == null || decimalMark == ',')
        && mayBeDecimalCommas(split)) {
      if (decimalMark != null) {
        split = Separator.split(head, NO_SEPARATOR);
      } else if (split.lines().stream().anyMatch(line -> line.cells().size() == 1)) {
        throw reading.refusal(
            "it may be one column with decimal commas, or two of whole numbers; "
                + "say which with --decimal , or --decimal .");
      }
    }
    return layOut(split, reading);
  }

  private static boolean mayBeDecimalCommas(Separator split) {
    return split.lines().stream().anyMatch(line -> line.cells().size() == 2)
        && split.lines().stream()
            .allMatch(
                line ->
                    line.kind(0) == Kind.TEXT
                        ? line.cells().size() == 1
                        : String.join(",", line.cells()).matches("[-+]?\\d+(,\\d+)?"));
  }

  private static CsvLayout layOut(Separator split, Reading reading) {
    List<Line> lines = split.lines();
    List<Kind> kinds = columnKinds(split);
    Header header = lines.isEmpty() ? new Header(-1, 0) : Header.find(lines, kinds, reading);
    if (header.firstRow() == lines.size()) {
      Splitter.Fault fault = split.fault();
      throw reading.refusal(
          fault != null
              ? "line " + (fault.line + 1) + ", " + fault.getMessage()
              : lines.isEmpty() ? "the file is empty" : "there are no rows of data");
    }
    boolean isNamed = header.place() >= 0;
    List<String> names =
        new ArrayList<>(
            isNamed
                ? namesOf(lines.get(header.place()), kinds.size())
                : Selection.numbered(kinds.size()));
    while (kinds.size() < names.size()) {
      kinds.add(Kind.MISSING);
    }
    List<Line> data = lines.subList(header.firstRow(), lines.size());
    // A separator at the end of each line makes no column.
    for (int last = names.size() - 1;
        last > 0 && (!isNamed || names.get(last).isEmpty()) && isEmpty(data, last);
        last--) {
      names.remove(last);
      kinds.remove(last);
    }
    Character given = reading.options().decimalMark;
    return new CsvLayout(
        split.mark(),
        given != null ? given : decimalMark(data, names, isNamed, kinds, reading),
        data.get(0).number(),
        isNamed ? header.place() : header.firstRow(),
        names,
        isNamed,
        kinds);
  }

  private static boolean isEmpty(List<Line> data, int column) {
    return data.stream().allMatch(line -> line.cell(column).isEmpty());
  }

  /** A column is numeric if at least half of what it holds, in the rows, is numbers. */
  private static List<Kind> columnKinds(Separator split) {
    List<Line> rows = split.rows();
    List<Kind> kinds = new ArrayList<>();
    for (int column = 0; column < split.width(); column++) {
      int numbers = 0;
      int texts = 0;
      for (Line row : rows) {
        numbers += row.kind(column) == Kind.NUMBER ? 1 : 0;
        texts += row.kind(column) == Kind.TEXT ? 1 : 0;
      }
      kinds.add(texts > numbers ? Kind.TEXT : numbers > 0 ? Kind.NUMBER : Kind.MISSING);
    }
    return kinds;
  }

  private static List<String> namesOf(Line header, int width) {
    List<String> names = new ArrayList<>(header.cells());
    // NumPy writes a header as a comment.
    if (names.size() > width && names.get(0).equals("#")) {
      names.remove(0);
    }
    names.set(0, names.get(0).startsWith("# ") ? names.get(0).substring(2) : names.get(0));
    while (names.size() < width) {
      names.add("");
    }
    return names;
  }

  /** Only the columns that are read have a say, so that choosing others settles a doubt. */
  private static char decimalMark(
      List<Line> data, List<String> names, boolean isNamed, List<Kind> kinds, Reading reading) {
    int points = 0;
    int commas = 0;
    String doubtful = "";
    for (Selection.Wanted wanted : new Selection(names, isNamed, reading).wanted()) {
      int column = wanted.place();
      for (int row = 0;
          row < data.size() && kinds.get(column) == Kind.NUMBER && !wanted.isVerbatim();
          row++) {
        Line line = data.get(row);
        String cell = line.kind(column) == Kind.NUMBER ? line.cell(column) : "";
        if (cell.lastIndexOf('.') > cell.lastIndexOf(',')) {
          points++;
        } else if (cell.contains(",") && THOUSANDS.matcher(cell).matches()) {
          doubtful =
              "line "
                  + line.number()
                  + ", "
                  + Names.label(wanted.name(), column, isNamed)
                  + ": '"
                  + cell
                  + "'";
        } else if (cell.indexOf(',') != cell.lastIndexOf(',') || cell.matches("-?[$£].*")) {
          points += cell.contains(",") ? 1 : 0;
        } else if (cell.contains(",")) {
          commas++;
        }
      }
    }
    if (points == 0 && commas == 0 && !doubtful.isEmpty()) {
      throw reading.refusal(
          doubtful
              + " may have a decimal comma or a thousands separator; say which with --decimal , or"
              + " --decimal .");
    }
    return commas > points ? ',' : '.';
  }
}
