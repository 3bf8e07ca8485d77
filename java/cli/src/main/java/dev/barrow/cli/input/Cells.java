package dev.barrow.cli.input;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the text of one cell is. */
final class Cells {
  enum Kind {
    MISSING,
    NUMBER,
    TEXT,

    /** Only a whole column is of one of these kinds. */
    DATE,
    OTHER
  }

  private static final Set<String> MISSING =
      Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "nil", "?", "-", "--", ".");

  /**
   * Also takes what only looks like a number, such as $5 or 12%. A column of those must be refused
   * when it is read, not left out as text.
   */
  private static final Pattern NUMBER_LIKE =
      Pattern.compile(
          "[(']?[-+−]?\\p{Sc}?"
              + " ?[-+−]?(inf(inity)?|(\\d+([,.'’\\h]\\d{3}(?!\\d))*+([.,]\\d*)?|[.,]\\d+)"
              + "(e[-+−]?\\d+)?)\\h?[%\\p{Sc}]?[-)]?",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern GROUPED =
      Pattern.compile("[-+−]?[1-9]\\d{0,2}([,.'’\\h])\\d{3}(?:\\1\\d{3})*+(?:[.,]\\d*)?");

  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{1,4}[-/. ](\\d{1,2}|\\p{L}{3,9})[-/. ]\\d{1,4}|\\d{4}-\\d\\d|\\d{1,2}:\\d\\d"
              + "|\\p{L}{3,9}\\.? \\d{1,2}, \\d{4})([ T:].*)?");

  private Cells() {}

  static boolean isDate(String cell) {
    return DATE.matcher(strip(cell)).matches();
  }

  static Kind kindOf(String cell) {
    String text = strip(cell);
    if (text.length() <= 4 && MISSING.contains(text.toLowerCase(Locale.ROOT))) {
      return Kind.MISSING;
    }
    return text.length() < 1000 && NUMBER_LIKE.matcher(text).matches() ? Kind.NUMBER : Kind.TEXT;
  }

  static boolean isSpace(char c) {
    return c <= ' ' || c == '\u00a0';
  }

  static String strip(String cell) {
    return cell.replace('\u00a0', ' ').trim();
  }

  /** Returns the cell's value, or NaN unless it is a finite decimal number. May change the text. */
  static double parse(char[] text, int begin, int end, char decimalMark) {
    double value = parsePlain(text, begin, end, decimalMark);
    if (!Double.isNaN(value)) {
      return value;
    }
    String cell = new String(text, begin, end - begin);
    Matcher grouped = GROUPED.matcher(cell);
    // One point or comma before three digits could as well be a mistyped decimal mark.
    if (!grouped.matches()
        || grouped.group(1).charAt(0) == decimalMark
        || cell.matches("[^.,]*[.,]\\d{3}")) {
      return Double.NaN;
    }
    char[] digits = cell.replace(grouped.group(1), "").toCharArray();
    return parsePlain(digits, 0, digits.length, decimalMark);
  }

  private static double parsePlain(char[] text, int begin, int end, char decimalMark) {
    for (int i = begin; i < end; i++) {
      char c = text[i];
      if (c >= '0' && c <= '9') {
        continue;
      }
      if (c == decimalMark) {
        text[i] = '.';
      } else if (c == '−') {
        text[i] = '-';
      } else if (c != '-' && c != '+' && c != 'e' && c != 'E') {
        return restore(text, begin, i, decimalMark);
      }
    }
    try {
      double value = JavaDoubleParser.parseDouble(text, begin, end - begin);
      return Double.isFinite(value) ? value : restore(text, begin, end, decimalMark);
    } catch (NumberFormatException e) {
      return restore(text, begin, end, decimalMark);
    }
  }

  /** The error message shows the cell as it was. */
  private static double restore(char[] text, int begin, int end, char decimalMark) {
    for (int i = begin; i < end; i++) {
      text[i] = text[i] == '.' ? decimalMark : text[i];
    }
    return Double.NaN;
  }
}
