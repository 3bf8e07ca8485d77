package dev.barrow.io;

import dev.barrow.io.Cells.Kind;
import dev.barrow.io.Separator.Line;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the names stand among a text file's first lines.
 *
 * @param place that of the header, or -1
 * @param firstRow that of the first row of data
 */
record Header(int place, int firstRow) {
  static Header find(List<Line> lines, List<Kind> kinds, Reading reading) {
    Boolean given = reading.options().header;
    if (!kinds.contains(Kind.NUMBER)) {
      return aboveText(lines, kinds.size(), given == null || given, given == null);
    }
    int place = given != null && !given ? -1 : aboveNumbers(lines, kinds, reading);
    int first = place >= 0 && isUnits(lines, place + 1, kinds) ? place + 2 : place + 1;
    while (place < 0
        && first + 1 < lines.size()
        && count(lines.get(first), kinds, Kind.NUMBER) == 0
        && count(lines.get(first), kinds, Kind.TEXT) > 0) {
      first++;
    }
    return new Header(place, first);
  }

  /** The first full line holds the names, unless its cells are like those below them. */
  private static Header aboveText(
      List<Line> lines, int width, boolean mayBeNamed, boolean mayBeBare) {
    int first = 0;
    while (first + 1 < lines.size() && isTitle(lines.get(first), width)) {
      first++;
    }
    int place = first;
    boolean isData =
        mayBeBare
            && IntStream.range(0, width).allMatch(column -> isLikeThoseBelow(lines, place, column));
    return mayBeNamed && !isData ? new Header(first, first + 1) : new Header(-1, first);
  }

  private static boolean isTitle(Line line, int width) {
    return line.cells().size() < width
        || (width > 1 && line.cells().stream().skip(1).allMatch(String::isEmpty));
  }

  /** Returns whether a cell recurs in its column, or starts with a digit as the next one does. */
  static boolean isLikeThoseBelow(List<Line> lines, int place, int column) {
    String cell = lines.get(place).cell(column);
    List<Line> below = lines.subList(place + 1, lines.size());
    return below.stream().anyMatch(line -> line.cell(column).equals(cell))
        || (!below.isEmpty()
            && startsWithDigit(cell)
            && startsWithDigit(below.get(0).cell(column)));
  }

  private static boolean startsWithDigit(String cell) {
    return !cell.isEmpty() && Character.isDigit(cell.charAt(0));
  }

  /** Counts a line's cells of one kind in the numeric columns. */
  private static long count(Line line, List<Kind> columns, Kind kind) {
    return IntStream.range(0, columns.size())
        .filter(column -> columns.get(column) == Kind.NUMBER && line.kind(column) == kind)
        .count();
  }

  /**
   * Counts the numeric columns whose name looks like a missing value, as Na for sodium does, or is
   * empty. They need other names beside them, since a title is padded with empty cells too.
   */
  private static long blankNames(Line line, List<Kind> columns, long texts) {
    long words = 0;
    long empty = 0;
    for (int column = 0; column < Math.min(columns.size(), line.cells().size()); column++) {
      if (columns.get(column) == Kind.NUMBER && line.kind(column) == Kind.MISSING) {
        words += line.cell(column).matches("\\p{L}+") ? 1 : 0;
        empty += column > 0 && line.cell(column).isEmpty() ? 1 : 0;
      }
    }
    return (words <= texts ? words : 0) + (empty < texts ? empty : 0);
  }

  /** The header is the last line above the numbers that has text in each numeric column. */
  private static int aboveNumbers(List<Line> lines, List<Kind> kinds, Reading reading) {
    long numeric = kinds.stream().filter(kind -> kind == Kind.NUMBER).count();
    int header = -1;
    int mixed = -1;
    int data = 0;
    for (; data < lines.size(); data++) {
      Line line = lines.get(data);
      long texts = count(line, kinds, Kind.TEXT);
      long numbers = count(line, kinds, Kind.NUMBER);
      boolean unnamedIndex = kinds.get(0) == Kind.NUMBER && line.cell(0).isEmpty();
      if (texts == 0 && numbers > 0 && line.cells().size() >= kinds.size() - 1) {
        break;
      }
      long names = texts + (header < 0 ? blankNames(line, kinds, texts) : 0);
      if (numbers == 0 && texts > 0 && names >= numeric - (unnamedIndex ? 1 : 0)) {
        if (header >= 0 && (isFaultyRow(lines, data, kinds) || isBracketed(line))) {
          break;
        }
        header = data;
      } else if (texts > 0 && line.cells().size() >= kinds.size() && texts + numbers > 1) {
        mixed = mixed < 0 ? data : mixed;
      } else if (header < 0
          && unnamedIndex
          && numeric == 1
          && kinds.size() > 1
          && !line.cells().subList(1, line.cells().size()).contains("")) {
        header = data;
      }
    }
    if (header >= 0) {
      return header;
    }
    if (reading.options().header != null) {
      return mixed >= 0 ? mixed : Math.min(data, lines.size() - 1);
    }
    if (mixed >= 0 || (data + 1 < lines.size() && looksLikePositions(lines, data))) {
      throw reading.refusal(
          "line "
              + lines.get(mixed >= 0 ? mixed : data).number()
              + " may be a header or a row of data; say which with --header or --no-header");
    }
    return -1;
  }

  /** A row of units has no number, but some text where the numbers belong. */
  private static boolean isUnits(List<Line> lines, int place, List<Kind> kinds) {
    return place + 1 < lines.size()
        && !lines.get(place).kinds().contains(Kind.NUMBER)
        && count(lines.get(place), kinds, Kind.TEXT) > 0
        && !isFaultyRow(lines, place, kinds)
        && IntStream.range(0, kinds.size())
            .allMatch(column -> isUnit(lines.get(place).cell(column), kinds.get(column)));
  }

  private static boolean isUnit(String cell, Kind column) {
    return Cells.kindOf(cell) == Kind.MISSING || column == Kind.NUMBER || isBracketed(cell);
  }

  private static boolean isBracketed(Line line) {
    return line.cells().stream()
        .allMatch(cell -> Cells.kindOf(cell) == Kind.MISSING || isBracketed(cell));
  }

  private static boolean isBracketed(String cell) {
    return (cell.startsWith("(") && cell.endsWith(")"))
        || (cell.startsWith("[") && cell.endsWith("]"));
  }

  /** A first row with a word for its number must not take the header's place. */
  private static boolean isFaultyRow(List<Line> lines, int place, List<Kind> kinds) {
    Line line = lines.get(place);
    return line.cells().stream().anyMatch(Cells::isFormulaError)
        || IntStream.range(0, kinds.size())
            .anyMatch(column ->
                kinds.get(column) == Kind.TEXT
                    && line.kind(column) == Kind.TEXT
                    && isLikeThoseBelow(lines, place, column));
  }

  /** pandas heads a table that has no names with 0,1,2, which stands out above fractions. */
  private static boolean looksLikePositions(List<Line> lines, int place) {
    List<String> cells = lines.get(place).cells();
    List<String> names = cells.get(0).isEmpty() ? cells.subList(1, cells.size()) : cells;
    return cells.size() > 1
        && names.equals(IntStream.range(0, names.size()).mapToObj(String::valueOf).toList())
        && lines.stream()
            .skip(place + 1L)
            .allMatch(line -> line.cell(line.cells().size() - 1).contains("."));
  }
}
