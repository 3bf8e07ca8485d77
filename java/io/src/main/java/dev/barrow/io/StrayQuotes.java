package dev.barrow.io;

import dev.barrow.io.Cells.Kind;
import java.util.List;

/**
 * Two stray quotes, such as inch marks or ditto marks, make a well-formed field of all the rows
 * between them. That shows in that its lines have the table's shape.
 */
final class StrayQuotes {
  private final List<Kind> kinds;
  private final String separator;

  StrayQuotes(CsvLayout layout) {
    kinds = layout.kinds();
    separator =
        layout.separator() == Splitter.SPACES ? "(?<=\\S)[ \t]+(?=\\S)" : "\\" + layout.separator();
  }

  /** The field's first line would be the end of one row, and its last line the start of another. */
  boolean encloseRows(Splitter record) {
    int field = record.multilineField();
    List<String> lines = (record.multilineText() + " ").lines().toList();
    int numbers = numbersIn(lines.get(0), field, 0);
    if (numbers < 0) {
      return false;
    }
    int alike = 0;
    int unlike = 0;
    for (int i = 1; i < lines.size(); i++) {
      boolean isLast = i == lines.size() - 1;
      int found = numbersIn(lines.get(i), 0, isLast ? record.count() - field - 1 : 0);
      alike += found >= 0 ? 1 : 0;
      unlike += found < 0 && !lines.get(i).isBlank() ? 1 : 0;
      numbers += Math.max(0, found);
    }
    // Without numbers to go by, one line of an address looks like a row too often.
    return alike > unlike && (numbers > 0 || (alike > 1 && kinds.size() > 1));
  }

  /**
   * Returns how many numeric columns have a number in a line that has so many fields before and
   * after it, or -1 if that makes no row of the table.
   */
  private int numbersIn(String line, int before, int after) {
    String[] cells = line.split(separator, -1);
    if (before + cells.length + after != kinds.size()) {
      return -1;
    }
    int numbers = 0;
    for (int i = 0; i < cells.length; i++) {
      Kind kind =
          kinds.get(before + i) == Kind.NUMBER ? Cells.kindOf(cells[i].strip()) : Kind.MISSING;
      if (kind == Kind.TEXT) {
        return -1;
      }
      numbers += kind == Kind.NUMBER ? 1 : 0;
    }
    return numbers;
  }
}
