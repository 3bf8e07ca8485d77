package dev.barrow.io;

import dev.barrow.io.Cells.Kind;
import dev.barrow.io.Separator.Line;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** R's write.table starts each row with its name, and gives those names no cell in the header. */
final class RowNames {
  private RowNames() {}

  /** Returns whether the first line is a header that lacks its first cell, and not a title. */
  static boolean areUnheaded(Separator split, Head head) {
    List<Line> lines = split.lines();
    int width = split.width();
    if (lines.size() < 2 || lines.getFirst().cells().size() != width - 1) {
      return false;
    }
    Line header = lines.getFirst();
    List<Line> rows = lines.subList(1, lines.size());
    // A title is mostly one cell too, but R puts a name in quotes.
    boolean isTitle =
        header.cell(0).startsWith("#")
            || rows.getFirst().number() > header.number() + 1
            || (width == 2 && head.text()[head.startOf(header.number())] != '"');
    return !isTitle
        && header.kinds().contains(Kind.TEXT)
        && rows.stream().allMatch(row -> row.cells().size() == width)
        && rows.stream().anyMatch(row -> !row.cell(width - 1).isEmpty())
        && startWithNames(rows)
        && startWithData(rows, width);
  }

  /** Returns the lines with an empty name above the rows' names, as write.csv has it. */
  static List<Line> headed(List<Line> lines) {
    Line header = lines.getFirst();
    Line full =
        new Line(
            header.number(),
            Stream.concat(Stream.of(""), header.cells().stream()).toList(),
            Stream.concat(Stream.of(Kind.MISSING), header.kinds().stream()).toList());
    return Stream.concat(Stream.of(full), lines.stream().skip(1)).toList();
  }

  /** Names are distinct, and fractions are measurements unless R made them, as in 7 and 7.1. */
  private static boolean startWithNames(List<Line> rows) {
    long fractions = rows.stream().filter(row -> row.cell(0).matches("-?\\d*[.,]\\d+")).count();
    return fractions < rows.size()
        && rows.stream().map(row -> row.cell(0)).filter(name -> !name.isEmpty()).distinct().count()
            == rows.size();
  }

  /** Below a title, the first line would be the header. */
  private static boolean startWithData(List<Line> rows, int width) {
    return rows.getFirst().kinds().contains(Kind.NUMBER)
        || IntStream.range(0, width).anyMatch(column -> Header.isLikeThoseBelow(rows, 0, column));
  }
}
