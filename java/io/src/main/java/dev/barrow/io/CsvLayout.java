package dev.barrow.io;

import dev.barrow.io.Cells.Kind;
import dev.barrow.io.Separator.Line;
import java.util.ArrayList;
import java.util.List;

/**
 * How a text file holds its table, judged from its first lines.
 *
 * @param firstLine the line on which the data starts, from 1
 * @param titleLines how many lines of other text stand above the table
 * @param hasUnits whether a row of units stands below the header
 * @param hasRowNames whether the header has no cell for the first column
 * @param names every column's name, which without a header is its number from 1
 * @param kinds what each column holds in the first lines, which does not bind the later ones
 */
record CsvLayout(
    char separator,
    DecimalMark decimalMark,
    int firstLine,
    int titleLines,
    boolean hasUnits,
    boolean hasRowNames,
    List<String> names,
    boolean isNamed,
    List<Kind> kinds) {

  /** The separator of a file with one column, in which commas are decimal marks. */
  private static final char NO_SEPARATOR = ';';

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
    boolean hasRowNames =
        !Boolean.FALSE.equals(reading.options().header) && RowNames.areUnheaded(split, head);
    return layOut(split, hasRowNames, reading);
  }

  /** Returns whether a column is no part of the table if it turns out to be empty. */
  boolean mayBeMargin(int place) {
    return isNamed
        ? names.get(place).isEmpty()
        : kinds.subList(0, place).stream().allMatch(kind -> kind == Kind.MISSING);
  }

  private static boolean mayBeDecimalCommas(Separator split) {
    return split.lines().stream().anyMatch(line -> line.cells().size() == 2)
        && split.lines().stream()
            .allMatch(line ->
                line.kind(0) == Kind.TEXT
                    ? line.cells().size() == 1
                    : String.join(",", line.cells()).matches("[-+]?\\d+(,\\d+)?"));
  }

  private static CsvLayout layOut(Separator split, boolean hasRowNames, Reading reading) {
    List<Line> lines = hasRowNames ? RowNames.headed(split.lines()) : split.lines();
    List<Kind> kinds = columnKinds(split);
    Header header =
        hasRowNames
            ? new Header(0, 1)
            : lines.isEmpty() ? new Header(-1, 0) : Header.find(lines, kinds, reading);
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
    return new CsvLayout(
        split.mark(),
        DecimalMark.of(data, kinds, new Selection(names, isNamed, reading), reading),
        data.get(0).number(),
        isNamed ? header.place() : header.firstRow(),
        isNamed && header.firstRow() > header.place() + 1,
        hasRowNames,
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
      names.removeFirst();
    }
    names.set(0, names.get(0).startsWith("# ") ? names.get(0).substring(2) : names.get(0));
    while (names.size() < width) {
      names.add("");
    }
    return names;
  }
}
