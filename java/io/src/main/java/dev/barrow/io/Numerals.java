package dev.barrow.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the less common spellings of a number. */
final class Numerals {
  /**
   * A number as a spreadsheet shows it.
   *
   * @param unit its currency or percent sign, or ""
   * @param isDoubtful whether its one thousands separator could as well be a decimal mark
   * @param isBareDebit whether it is like (3) or 3-, which could as well be a footnote or a range
   */
  record Formatted(double value, String unit, boolean isDoubtful, boolean isBareDebit) {}

  /** Compiled only for a file that has such numbers. */
  private static final class Patterns {
    static final Pattern INFINITY =
        Pattern.compile("[-+]?(inf(inity)?|∞)", Pattern.CASE_INSENSITIVE);
    static final Pattern SIGN_FIRST = Pattern.compile("([-+]?)(\\p{Sc})\\h?(.+)");
    static final Pattern SIGN_LAST = Pattern.compile("(.*\\d)\\h?([%\\p{Sc}])");
    static final Pattern GROUPED =
        Pattern.compile("[-+]?[1-9]\\d{0,2}([,.'’\\h])\\d{3}((?:\\1\\d{3})*+(?:[.,]\\d*)?)");
  }

  private Numerals() {}

  /** Returns the value of a decimal with an optional sign and exponent, or else NaN. */
  static double parsePlain(byte[] text, int begin, int end, char decimalMark) {
    int at = afterSign(text, begin, end);
    int mark = afterDigits(text, at, end);
    boolean hasMark = mark < end && text[mark] == decimalMark;
    int last = hasMark ? afterDigits(text, mark + 1, end) : mark;
    if (last - at == (hasMark ? 1 : 0)) {
      return Double.NaN;
    }
    if (last < end) {
      int exponent = afterSign(text, last + 1, end);
      if ((text[last] != 'e' && text[last] != 'E')
          || exponent == end
          || afterDigits(text, exponent, end) < end) {
        return Double.NaN;
      }
    }
    if (!hasMark || decimalMark == '.') {
      return JavaDoubleParser.parseDouble(text, begin, end - begin);
    }
    byte[] pointed = Arrays.copyOfRange(text, begin, end);
    pointed[mark - begin] = '.';
    return JavaDoubleParser.parseDouble(pointed);
  }

  /** Returns whether plain text of this value is only digits, and fits a column of longs. */
  static boolean isLong(byte[] text, int begin, int end, double value) {
    return value == Math.rint(value)
        && Math.abs(value) <= 0x1p63
        && afterDigits(text, afterSign(text, begin, end), end) == end
        && (Math.abs(value) < 0x1p63
            || new BigInteger(new String(text, begin, end - begin, ISO_8859_1)).abs().bitLength()
                < Long.SIZE);
  }

  private static int afterSign(byte[] text, int at, int end) {
    return at < end && (text[at] == '-' || text[at] == '+') ? at + 1 : at;
  }

  private static int afterDigits(byte[] text, int begin, int end) {
    int at = begin;
    while (at < end && text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    return at;
  }

  /** Also takes infinities, thousands separators and a unit. Returns null for anything else. */
  static @Nullable Formatted parse(String cell, char decimalMark) {
    String text = cell.replace('−', '-');
    if (Patterns.INFINITY.matcher(text).matches()) {
      return new Formatted(
          text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY,
          "",
          false,
          false);
    }
    // An account writes a negative amount in brackets, or with its minus last.
    boolean isBracketed = text.startsWith("(") && text.endsWith(")");
    boolean isDebit = isBracketed || text.endsWith("-");
    text = isDebit ? text.substring(isBracketed ? 1 : 0, text.length() - 1) : text;
    String unit = "";
    Matcher parts = Patterns.SIGN_FIRST.matcher(text);
    if (parts.matches()) {
      unit = parts.group(2);
      text = parts.group(1) + parts.group(3);
    } else if (parts.usePattern(Patterns.SIGN_LAST).matches()) {
      unit = parts.group(2);
      text = parts.group(1);
    }
    Matcher grouped = Patterns.GROUPED.matcher(text);
    boolean isDoubtful = false;
    if (grouped.matches() && grouped.group(1).charAt(0) != decimalMark) {
      isDoubtful = ".,".contains(grouped.group(1)) && grouped.group(2).isEmpty();
      text = text.replace(grouped.group(1), "");
    }
    byte[] digits = text.getBytes(UTF_8);
    double value = parsePlain(digits, 0, digits.length, decimalMark);
    return Double.isNaN(value) || (isDebit && value < 0)
        ? null
        : new Formatted(isDebit ? -value : value, unit, isDoubtful, isDebit && unit.isEmpty());
  }
}
