package dev.barrow.io;

import dev.barrow.io.Cells.Kind;
import dev.barrow.io.Separator.Line;
import java.util.List;
import java.util.regex.Pattern;

/** The decimal mark of a text file. */
enum DecimalMark {
  POINT('.'),
  COMMA(','),

  /** The first lines have none. It is a point, unless a column's later cells show a comma. */
  OPEN('.');

  static final String DOUBT =
      "may have a decimal comma or a thousands separator; say which with --decimal , or --decimal"
          + " .";

  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");

  final char character;

  DecimalMark(char character) {
    this.character = character;
  }

  /** Only the columns that are read have a say, so that choosing others settles a doubt. */
  static DecimalMark of(List<Line> data, List<Kind> kinds, Selection selection, Reading reading) {
    Character given = reading.options().decimalMark;
    if (given != null) {
      return given == ',' ? COMMA : POINT;
    }
    int points = 0;
    int commas = 0;
    String doubtful = "";
    for (Selection.Wanted wanted : selection.wanted()) {
      int column = wanted.place();
      if (kinds.get(column) != Kind.NUMBER || wanted.isVerbatim()) {
        continue;
      }
      for (Line line : data) {
        String cell = line.kind(column) == Kind.NUMBER ? line.cell(column) : "";
        int point = cell.lastIndexOf('.');
        int comma = cell.lastIndexOf(',');
        if (point > comma) {
          // A mark that occurs twice groups thousands, and the other is the decimal one.
          points += point == cell.indexOf('.') ? 1 : 0;
          commas += point == cell.indexOf('.') ? 0 : 1;
        } else if (comma != cell.indexOf(',')
            || (point < 0 && comma >= 0 && cell.matches("[-(]?[$£].*\\d{3}\\)?"))) {
          points++;
        } else if (comma >= 0
            && THOUSANDS.matcher(cell.replaceAll("[\\p{Sc}%\\h()]", "")).matches()) {
          doubtful = "line " + line.number() + ", " + selection.label(column) + ": '" + cell + "' ";
        } else if (comma >= 0) {
          commas++;
        }
      }
    }
    if (points + commas == 0 && !doubtful.isEmpty()) {
      throw reading.refusal(doubtful + DOUBT);
    }
    return points + commas == 0 ? OPEN : commas > points ? COMMA : POINT;
  }
}
