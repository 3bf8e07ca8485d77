package dev.barrow.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers, counts and users' names as a person reads them. */
final class Words {
  /** These would drive a terminal, break a line, or turn the text after them around. */
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private static final int LONGEST_NAME = 72;

  private Words() {}

  static String rounded(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal decimal = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
    return Math.abs(value) >= 1 && Math.abs(value) < 1e15
        ? decimal.toPlainString()
        : decimal.toString();
  }

  static String brief(double value) {
    return rounded(value, 3);
  }

  /** Two decimals let a column of sizes line up. */
  static String size(double size) {
    return size >= 1000
        ? brief(size)
        : size > 0 && size < 0.005 ? "<0.01" : String.format(Locale.ROOT, "%.2f", size);
  }

  static String percent(double share) {
    return rounded(100 * share, share < 0.1 ? 2 : share > 0.99 ? 5 : 3) + "%";
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Returns "a, b and c", or with more than the shown items "a, b, c and 4 more". */
  static String list(List<String> shown, long total) {
    if (total > shown.size()) {
      return String.join(", ", shown) + " and " + count(total - shown.size()) + " more";
    }
    int last = shown.size() - 1;
    return last < 1
        ? String.join("", shown)
        : String.join(", ", shown.subList(0, last)) + " and " + shown.get(last);
  }

  static String firstOf(List<String> items, int most) {
    return list(items.stream().limit(most).toList(), items.size());
  }

  static String plain(String text) {
    return CONTROLS.matcher(text).replaceAll(" ");
  }

  /** Long names often differ only at one end, so it is the middle that goes. */
  static String shortened(String text, int most) {
    if (text.codePointCount(0, text.length()) <= most) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, most / 2))
        + "..."
        + text.substring(text.offsetByCodePoints(text.length(), 3 - most / 2));
  }

  /** A column of a table without names is called by its number. */
  static String column(String name) {
    return name.isBlank()
        ? "(unnamed)"
        : name.chars().allMatch(Character::isDigit) ? "column " + name : label(name);
  }

  static String label(String text) {
    return text.isEmpty() ? "(missing)" : shortened(text, LONGEST_NAME);
  }

  static String key(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
