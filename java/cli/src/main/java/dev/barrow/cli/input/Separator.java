package dev.barrow.cli.input;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A separator, with the first lines of a file as it splits them.
 *
 * @param mark the separator; a space stands for any run of spaces
 * @param lines those that are not blank
 * @param width the most common number of cells in a line that holds a number
 */
record Separator(char mark, List<Line> lines, int width) {
  private static final int MOST_LINES = 200;
  private static final int MOST_CELLS = 20_000;
  private static final int FEWEST_LINES = 24;

  /** One record, numbered by the line of the file that it starts on. */
  record Line(long number, List<String> cells, List<Cells.Kind> kinds) {
    Cells.Kind kind(int column) {
      return column < kinds.size() ? kinds.get(column) : Cells.Kind.MISSING;
    }
  }

  static CsvReader.CsvReaderBuilder reader(char mark) {
    return CsvReader.builder()
        .fieldSeparator(mark)
        .commentStrategy(CommentStrategy.NONE)
        .detectBomHeader(true)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(mark != ' ' && mark != '\t');
  }

  /** Chooses the separator under which the most text is numbers. */
  static Separator choose(byte[] head, boolean isWholeFile) {
    Separator best = split(head, isWholeFile, ',');
    for (char mark : new char[] {';', '\t', '|', ' '}) {
      if (contains(head, mark)) {
        Separator other = split(head, isWholeFile, mark);
        if (other.width > 1 && other.numericText() > best.numericText()) {
          best = other;
        }
      }
    }
    return best;
  }

  private static boolean contains(byte[] head, char mark) {
    for (byte each : head) {
      if (each == mark) {
        return true;
      }
    }
    return false;
  }

  static Separator split(byte[] head, boolean isWholeFile, char mark) {
    List<Line> lines = new ArrayList<>();
    int cellCount = 0;
    try {
      for (CsvRecord record : reader(mark).ofCsvRecord(new ByteArrayInputStream(head))) {
        List<String> cells =
            record.getFields().stream().filter(cell -> mark != ' ' || !cell.isEmpty()).toList();
        if (!cells.stream().allMatch(cell -> Cells.strip(cell).isEmpty())) {
          lines.add(
              new Line(
                  record.getStartingLineNumber(),
                  cells,
                  cells.stream().map(Cells::kindOf).toList()));
          cellCount += cells.size();
        }
        if (lines.size() > MOST_LINES || (cellCount > MOST_CELLS && lines.size() > FEWEST_LINES)) {
          break;
        }
      }
    } catch (CsvParseException e) {
      // The lines so far are the evidence. Reading the file reports the fault if this mark wins.
      return new Separator(mark, lines, commonWidth(lines));
    }
    if (!isWholeFile && lines.size() > 1) {
      lines.remove(lines.size() - 1);
    }
    return new Separator(mark, lines, commonWidth(lines));
  }

  private static int commonWidth(List<Line> lines) {
    Map<Integer, Integer> counts = new TreeMap<>(Comparator.reverseOrder());
    for (Line line : lines) {
      if (line.kinds().contains(Cells.Kind.NUMBER)) {
        counts.merge(line.cells().size(), 1, Integer::sum);
      }
    }
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private long numericText() {
    long characters = 0;
    for (Line line : lines) {
      for (int column = 0; line.cells().size() == width && column < width; column++) {
        if (line.kind(column) == Cells.Kind.NUMBER) {
          characters += Cells.strip(line.cells().get(column)).length();
        }
      }
    }
    return characters;
  }
}
