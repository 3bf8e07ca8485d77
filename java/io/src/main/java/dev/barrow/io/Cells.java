package dev.barrow.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the stripped text of one cell looks like. */
final class Cells {
  enum Kind {
    MISSING,
    NUMBER,
    TEXT
  }

  /** What a label may stand for, if the rest of its column agrees. */
  enum Look {
    NUMBER,
    TIME,
    TRUTH_VALUE,
    NONE,
    FORMULA_ERROR,
    WORD
  }

  private static final Set<String> BLANK_WORDS =
      Set.of("na", "n/a", "#n/a", "nan", "null", "nil", "?", "-", "--", ".");
  private static final int LONGEST_BLANK_WORD = 4;

  private static final Set<String> TOTALS =
      Set.of("total", "total:", "totals", "grand total", "sum");
  private static final int LONGEST_TOTAL = 11;

  private static final Set<String> FORMULA_ERRORS =
      Set.of("#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!");

  /** Also takes what only looks like a number, so that a column of those is not taken for text. */
  private static final Pattern NUMBER_LIKE =
      Pattern.compile(
          "[(']?[-+−]?\\p{Sc}?"
              + " ?[-+−]?(inf(inity)?|∞|(\\d++([,.'’\\h]\\d{3}(?!\\d))*+([.,]\\d*+)?|[.,]\\d++)"
              + "(e[-+−]?\\d++)?)\\h?[%\\p{Sc}]?[-)]?",
          Pattern.CASE_INSENSITIVE);

  private static final int LONGEST_NUMBER = 1000;

  private Cells() {}

  static Kind kindOf(String cell) {
    byte[] text = cell.getBytes(UTF_8);
    if (text.length == 0 || isBlankWord(text, 0, text.length) || isNone(cell)) {
      return Kind.MISSING;
    }
    return isNumberLike(text, 0, text.length) ? Kind.NUMBER : Kind.TEXT;
  }

  static Look lookOf(byte[] text, int begin, int end) {
    if (IsoTimes.parse(text, begin, end) != IsoTimes.NONE) {
      return Look.TIME;
    }
    if (isNumberLike(text, begin, end)) {
      return Look.NUMBER;
    }
    if (text[begin] != '#' && end - begin != "true".length() && end - begin != "false".length()) {
      return Look.WORD;
    }
    String word = new String(text, begin, end - begin, ISO_8859_1);
    if (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false")) {
      return Look.TRUTH_VALUE;
    }
    return isNone(word) ? Look.NONE : isFormulaError(word) ? Look.FORMULA_ERROR : Look.WORD;
  }

  /** Returns whether a word is missing in any column. */
  static boolean isBlankWord(byte[] text, int begin, int end) {
    return end - begin <= LONGEST_BLANK_WORD
        && mayBeBlankWord(text, begin, end)
        && BLANK_WORDS.contains(lowerCase(text, begin, end));
  }

  private static boolean mayBeBlankWord(byte[] text, int begin, int end) {
    if (text[begin] != 'n' && text[begin] != 'N') {
      return text[begin] < '0' || text[begin] == '?';
    }
    int second = end - begin > 1 ? text[begin + 1] | ' ' : 0;
    return second == 'a' || second == '/' || second == 'u' || second == 'i';
  }

  /** This word is missing among numbers, times and booleans, but among text it is a category. */
  static boolean isNone(String cell) {
    return cell.equalsIgnoreCase("none");
  }

  static boolean isFormulaError(String cell) {
    return FORMULA_ERRORS.contains(cell);
  }

  static boolean isTotal(byte[] text, int begin, int end) {
    if (end - begin < 3 || end - begin > LONGEST_TOTAL) {
      return false;
    }
    int first = text[begin] | ' ';
    int third = text[begin + 2] | ' ';
    return ((first == 't' && third == 't')
            || (first == 's' && third == 'm')
            || (first == 'g' && third == 'a'))
        && TOTALS.contains(lowerCase(text, begin, end));
  }

  private static String lowerCase(byte[] text, int begin, int end) {
    return new String(text, begin, end - begin, ISO_8859_1).toLowerCase(Locale.ROOT);
  }

  private static boolean isNumberLike(byte[] text, int begin, int end) {
    if (!Double.isNaN(Numerals.parsePlain(text, begin, end, '.'))) {
      return true;
    }
    if (text[begin] > '9' && (text[begin] | ' ') != 'i') {
      return false;
    }
    // The pattern is slow, and most text has a letter or a colon that no number has.
    for (int i = begin; i < end; i++) {
      if (text[i] > '9' && "eEiInNfFtTyY".indexOf(text[i]) < 0) {
        return false;
      }
    }
    return end - begin < LONGEST_NUMBER
        && NUMBER_LIKE.matcher(new String(text, begin, end - begin, UTF_8)).matches();
  }
}
