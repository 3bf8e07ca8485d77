package dev.barrow.io;

import dev.barrow.io.Cells.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A separator, with the first lines of a file as it splits them.
 *
 * @param lines those that are not blank
 * @param width the most common number of cells in a line that holds a number, or if few do, in any
 * @param fault what ended the lines early
 */
record Separator(char mark, List<Line> lines, int width, Splitter.@Nullable Fault fault) {
  private static final int MOST_LINES = 200;
  private static final int MOST_CELLS = 20_000;
  private static final int FEWEST_LINES = 24;

  /** Where fewer lines than one in so many have a number, the table is one of text. */
  private static final int LINES_PER_NUMBER = 10;

  /** One record, numbered from 1 by the line of the file that it starts on. */
  record Line(int number, List<String> cells, List<Kind> kinds) {
    Kind kind(int column) {
      return column < kinds.size() ? kinds.get(column) : Kind.MISSING;
    }

    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }
  }

  /** Chooses the separator under which the most text is numbers, or else the most lines agree. */
  static Separator choose(Head head) {
    Separator best = split(head, ',');
    int end = head.startOf(2 * MOST_LINES);
    for (char mark : new char[] {';', '\t', '|'}) {
      if (contains(head.text(), end, mark)) {
        Separator other = split(head, mark);
        long gain = other.numericText() - best.numericText();
        if (other.width > 1
            && (gain > 0
                || (gain == 0
                    && other.isSteady()
                    && (!best.isSteady() || other.agreeing() > best.agreeing())))) {
          best = other;
        }
      }
    }
    if (contains(head.text(), end, Splitter.SPACES)) {
      Separator spaced = split(head, Splitter.SPACES);
      if (spaced.isSteady()
          && spaced.numericText() > best.numericText()
          && !spaced.cutsTextOf(best)) {
        return spaced;
      }
    }
    return best;
  }

  /** Spaces also find the numbers in a sentence or an address, which another mark keeps whole. */
  private boolean cutsTextOf(Separator other) {
    if (!other.isSteady()) {
      return false;
    }
    if (other.mark == '\t') {
      return (other.numericText() > 0
              && rows().stream().anyMatch(line -> line.kinds().contains(Kind.TEXT)))
          || !rows().stream()
              .allMatch(line -> line.kind(0) == Kind.NUMBER && line.kind(1) == Kind.NUMBER);
    }
    long cut = rows().stream().filter(line -> holdsInText(line, other.mark)).count();
    return 2 * cut > rows().size();
  }

  private static boolean holdsInText(Line line, char mark) {
    for (int column = 0; column < line.cells().size(); column++) {
      if (line.kind(column) == Kind.TEXT && line.cell(column).indexOf(mark) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean contains(byte[] text, int end, char mark) {
    for (int at = 0; at < end; at++) {
      if (text[at] == mark) {
        return true;
      }
    }
    return false;
  }

  static Separator split(Head head, char mark) {
    int length = head.text().length;
    Splitter records = new Splitter(Arrays.copyOf(head.text(), length + 1), length, mark);
    List<Line> lines = new ArrayList<>();
    int cellCount = 0;
    try {
      while (lines.size() < MOST_LINES && (cellCount < MOST_CELLS || lines.size() < FEWEST_LINES)) {
        if (!records.next()) {
          // The head may end within its last line.
          if (!head.isWholeFile() && lines.size() > 1) {
            lines.removeLast();
          }
          break;
        }
        List<String> cells = new ArrayList<>();
        List<Kind> kinds = new ArrayList<>();
        for (int field = 0; field < records.count(); field++) {
          cells.add(records.field(field));
          kinds.add(Cells.kindOf(cells.get(field)));
        }
        lines.add(new Line(records.recordLine() + 1, cells, kinds));
        cellCount += cells.size();
      }
    } catch (Splitter.Fault e) {
      // The lines so far are the evidence. Reading the file reports the fault if this mark wins.
      return new Separator(mark, lines, commonWidth(rowsAmong(lines)), e);
    }
    return new Separator(mark, lines, commonWidth(rowsAmong(lines)), null);
  }

  /** Returns the lines that are most surely rows of data. */
  List<Line> rows() {
    return rowsAmong(lines);
  }

  private static List<Line> rowsAmong(List<Line> lines) {
    List<Line> rows = lines.stream().filter(line -> line.kinds().contains(Kind.NUMBER)).toList();
    // A long preamble may stand above a few rows, but then the numbers go on to the end.
    boolean endsInNumbers = !rows.isEmpty() && rows.getLast().number() == lines.getLast().number();
    return endsInNumbers || rows.size() * LINES_PER_NUMBER >= lines.size() ? rows : lines;
  }

  private static int commonWidth(List<Line> rows) {
    Map<Integer, Integer> counts = new TreeMap<>(Comparator.reverseOrder());
    rows.forEach(line -> counts.merge(line.cells().size(), 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private long agreeing() {
    return lines.stream().filter(line -> line.cells().size() == width).count();
  }

  /** Returns whether most of the lines from the first row on have the same number of cells. */
  private boolean isSteady() {
    List<Line> rows = rows();
    return width > 1
        && 2 * agreeing()
            > lines.stream().filter(line -> line.number() >= rows.get(0).number()).count();
  }

  private long numericText() {
    long characters = 0;
    for (Line line : lines) {
      for (int column = 0; line.cells().size() == width && column < width; column++) {
        characters += line.kind(column) == Kind.NUMBER ? line.cell(column).length() : 0;
      }
    }
    return characters;
  }
}
