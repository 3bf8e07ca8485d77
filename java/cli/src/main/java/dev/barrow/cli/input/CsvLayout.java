package dev.barrow.cli.input;

import dev.barrow.cli.input.Cells.Kind;
import dev.barrow.cli.input.Separator.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How a text file holds its table, judged from its first lines.
 *
 * @param firstLine the line on which the data starts
 * @param titleLines how many lines of other text stand above the table
 */
record CsvLayout(
    char separator, char decimalMark, long firstLine, int titleLines, Columns columns) {

  /** The separator of a file with one column, in which commas are decimal marks. */
  private static final char NO_SEPARATOR = ';';

  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");

  static CsvLayout of(String file, byte[] head, boolean isWholeFile, ReadOptions options) {
    Separator split = Separator.choose(head, isWholeFile);
    if (split.mark() == ',' && mayBeDecimalCommas(split, options)) {
      if (options.decimalMark() != null) {
        split = Separator.split(head, isWholeFile, NO_SEPARATOR);
      } else if (split.lines().stream().anyMatch(line -> line.cells().size() == 1)) {
        throw new InputException(
            file,
            "it may be one column with decimal commas, or two of whole numbers; "
                + "say which with --decimal , or --decimal .");
      }
    }
    return layOut(file, split, options);
  }

  private static boolean mayBeDecimalCommas(Separator split, ReadOptions options) {
    return split.width() > 0
        && !Character.valueOf('.').equals(options.decimalMark())
        && split.lines().stream().anyMatch(line -> line.cells().size() == 2)
        && split.lines().stream()
            .allMatch(
                line ->
                    line.kind(0) == Kind.TEXT
                        ? line.cells().size() == 1
                        : String.join(",", line.cells()).matches("\\s*[-+]?\\d+(,\\d+)?\\s*"));
  }

  private static CsvLayout layOut(String file, Separator split, ReadOptions options) {
    List<Line> lines = split.lines();
    if (split.width() == 0) {
      throw new InputException(
          file, lines.isEmpty() ? "the file is empty" : "its first lines hold no rows of numbers");
    }
    List<Kind> kinds = columnKinds(split);
    int header = findHeader(file, lines, kinds, options);
    int first = header + 1;
    while (header < 0
        && first + 1 < lines.size()
        && count(lines.get(first), kinds, Kind.NUMBER) == 0
        && count(lines.get(first), kinds, Kind.TEXT) > 0) {
      first++;
    }
    if (first == lines.size()) {
      throw new InputException(file, "there are no rows of data");
    }
    List<String> names =
        header < 0 ? Columns.numbered(kinds.size()) : namesOf(lines.get(header), kinds);
    while (kinds.size() < names.size()) {
      kinds.add(Kind.MISSING);
    }
    Columns columns = Columns.choose(file, names, header >= 0, kinds, options);
    List<Line> data = lines.subList(first, lines.size());
    char decimalMark =
        options.decimalMark() != null ? options.decimalMark() : decimalMark(file, data, columns);
    return new CsvLayout(
        split.mark(), decimalMark, data.get(0).number(), header < 0 ? first : header, columns);
  }

  /** A column is numeric if at least half of what it holds, in rows with a number, is numbers. */
  private static List<Kind> columnKinds(Separator split) {
    List<Line> rows =
        split.lines().stream().filter(line -> line.kinds().contains(Kind.NUMBER)).toList();
    List<Kind> kinds = new ArrayList<>();
    for (int column = 0; column < split.width(); column++) {
      int numbers = 0;
      int texts = 0;
      int dates = 0;
      for (Line row : rows) {
        numbers += row.kind(column) == Kind.NUMBER ? 1 : 0;
        texts += row.kind(column) == Kind.TEXT ? 1 : 0;
        dates += row.kind(column) == Kind.TEXT && Cells.isDate(row.cells().get(column)) ? 1 : 0;
      }
      kinds.add(
          texts > numbers
              ? (2 * dates > texts ? Kind.DATE : Kind.TEXT)
              : numbers > 0 ? Kind.NUMBER : Kind.MISSING);
    }
    return kinds;
  }

  /** Counts a line's cells of one kind in the numeric columns. */
  private static long count(Line line, List<Kind> columns, Kind kind) {
    return IntStream.range(0, columns.size())
        .filter(column -> columns.get(column) == Kind.NUMBER && line.kind(column) == kind)
        .count();
  }

  /** Returns the place of the header among the lines, or -1. */
  private static int findHeader(
      String file, List<Line> lines, List<Kind> kinds, ReadOptions options) {
    if (Boolean.FALSE.equals(options.header())) {
      return -1;
    }
    long numeric = kinds.stream().filter(kind -> kind == Kind.NUMBER).count();
    int header = -1;
    int mixed = -1;
    int data = 0;
    for (; data < lines.size(); data++) {
      Line line = lines.get(data);
      long texts = count(line, kinds, Kind.TEXT);
      long numbers = count(line, kinds, Kind.NUMBER);
      boolean unnamedIndex =
          kinds.get(0) == Kind.NUMBER && Cells.strip(line.cells().get(0)).isEmpty();
      if (texts == 0 && numbers > 0 && line.cells().size() >= kinds.size() - 1) {
        break;
      }
      if (numbers == 0 && texts > 0 && texts >= numeric - (unnamedIndex ? 1 : 0)) {
        header = data;
      } else if (texts > 0 && line.cells().size() >= kinds.size() && texts + numbers > 1) {
        mixed = mixed < 0 ? data : mixed;
      }
    }
    if (header >= 0) {
      return header;
    }
    if (Boolean.TRUE.equals(options.header())) {
      return mixed >= 0 ? mixed : Math.min(data, lines.size() - 1);
    }
    if (mixed >= 0 || (data + 1 < lines.size() && looksLikePositions(lines, data))) {
      throw new InputException(
          file,
          "line "
              + lines.get(mixed >= 0 ? mixed : data).number()
              + " may be a header or a row of data; say which with --header or --no-header");
    }
    return -1;
  }

  /** pandas heads a table that has no names with 0,1,2, which stands out above fractions. */
  private static boolean looksLikePositions(List<Line> lines, int place) {
    List<String> cells = lines.get(place).cells();
    List<String> names = cells.get(0).isEmpty() ? cells.subList(1, cells.size()) : cells;
    return cells.size() > 1
        && names.equals(IntStream.range(0, names.size()).mapToObj(String::valueOf).toList())
        && lines.stream()
            .skip(place + 1L)
            .allMatch(line -> line.cells().get(line.cells().size() - 1).contains("."));
  }

  private static List<String> namesOf(Line header, List<Kind> kinds) {
    List<String> names = new ArrayList<>(header.cells());
    // NumPy writes a header as a comment.
    if (names.size() > kinds.size() && names.get(0).equals("#")) {
      names.remove(0);
    }
    names.set(0, names.get(0).replaceFirst("^# ", ""));
    while (names.size() > kinds.size() && Cells.strip(names.get(names.size() - 1)).isEmpty()) {
      names.remove(names.size() - 1);
    }
    while (names.size() < kinds.size()) {
      names.add("");
    }
    return names;
  }

  private static char decimalMark(String file, List<Line> data, Columns columns) {
    int points = 0;
    int commas = 0;
    String doubtful = "";
    for (Line line : data) {
      for (int column : Rows.sourcesOf(columns)) {
        String cell = line.kind(column) == Kind.NUMBER ? Cells.strip(line.cells().get(column)) : "";
        if (cell.lastIndexOf('.') > cell.lastIndexOf(',')) {
          points++;
        } else if (cell.contains(",") && THOUSANDS.matcher(cell).matches()) {
          doubtful = "line " + line.number() + ", " + columns.label(column) + ": '" + cell + "'";
        } else if (cell.contains(",")) {
          commas++;
        }
      }
    }
    if (points == 0 && commas == 0 && !doubtful.isEmpty()) {
      throw new InputException(
          file,
          doubtful
              + " may have a decimal comma or a thousands separator; "
              + "pass --decimal , for the first, or remove the separators");
    }
    return commas > points ? ',' : '.';
  }
}
