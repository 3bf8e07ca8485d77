package dev.barrow.drift;

import dev.barrow.table.Kind;
import dev.barrow.table.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers, shares and names as they stand in a finding's sentence. */
final class Words {
  private static final int USUAL_DIGITS = 4;
  private static final int MOST_DIGITS = 15;

  private Words() {}

  static String number(double value) {
    return number(value, USUAL_DIGITS);
  }

  /** Whole digits are never rounded away. */
  private static String number(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    double size = Math.abs(value);
    boolean isEveryday = size >= 1e-5 && size < 1e15;
    int whole = isEveryday ? Math.min(7, (int) Math.log10(size) + 1) : 0;
    BigDecimal rounded =
        new BigDecimal(value, new MathContext(Math.max(digits, whole))).stripTrailingZeros();
    return isEveryday ? rounded.toPlainString() : rounded.toString();
  }

  /** Returns a value with enough digits to tell it from another. */
  static String numberBeside(double value, double other) {
    int digits = USUAL_DIGITS;
    while (digits < MOST_DIGITS
        && value != other
        && number(value, digits).equals(number(other, digits))) {
      digits++;
    }
    return number(value, digits);
  }

  static String percent(double share) {
    double percent = 100 * share;
    boolean isNearAll = percent > 99 && percent < 100 - 1e-9;
    return (percent < 1e-9 ? "0" : number(percent, isNearAll ? 5 : percent < 10 ? 2 : 3)) + "%";
  }

  static String correlation(double value) {
    return String.format(Locale.ROOT, "%.2f", Math.abs(value) < 0.005 ? 0 : value);
  }

  static String rows(long count) {
    return String.format(Locale.ROOT, "%,d row%s", count, count == 1 ? "" : "s");
  }

  /** Returns "3 rows have", and says so if they are the reference's. */
  static String rowsHave(long count, int side) {
    return rows(count) + (side == 0 ? " of the reference" : "") + (count == 1 ? " has" : " have");
  }

  static String table(int side) {
    return side == 0 ? "the reference" : "the current table";
  }

  static String quoted(String text) {
    return "'" + Names.printable(text) + "'";
  }

  /** A column of a table without names is called by its number. */
  static String column(String name) {
    return name.isBlank()
        ? "the unnamed column"
        : name.matches("\\d+") ? "column " + name : Names.printable(name);
  }

  static String kind(Kind kind) {
    return switch (kind) {
      case NUMBER -> "numbers";
      case CATEGORY -> "categories";
      case VECTOR -> "vectors";
      case INDEX -> "an index";
      case IDENTIFIER -> "identifiers";
      case TIME -> "times";
      case TEXT -> "text";
      case EMPTY -> "no values";
    };
  }
}
