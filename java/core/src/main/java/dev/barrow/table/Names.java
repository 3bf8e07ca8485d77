package dev.barrow.table;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds columns by name, and formats names for messages. */
public final class Names {
  private static final Pattern SPACES = Pattern.compile("[\\s\\h]+");
  private static final Pattern JOINERS = Pattern.compile("[ _-]");
  private static final Pattern CONTROLS = Pattern.compile("\\p{Cc}");
  private static final int LONGEST_SHOWN = 60;
  private static final int MOST_LISTED = 8;

  /** Ever looser spellings: as given, whatever the case and spacing, whatever joins the words. */
  static final List<UnaryOperator<String>> SPELLINGS =
      List.of(name -> name, Names::folded, name -> JOINERS.matcher(folded(name)).replaceAll(""));

  private Names() {}

  static String folded(String name) {
    return SPACES
        .matcher(Normalizer.normalize(name, Normalizer.Form.NFKC))
        .replaceAll(" ")
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  /**
   * Finds a column. It tries the exact name, then ignores case and spacing, then also ignores
   * spaces, hyphens and underscores, and last reads {@code wanted} as a column number from 1.
   *
   * @return the column's index from 0, which is empty if no column fits
   * @throws IllegalArgumentException if several columns fit equally well
   */
  public static OptionalInt find(List<String> names, String wanted) {
    for (UnaryOperator<String> spelling : SPELLINGS) {
      String key = spelling.apply(wanted);
      int[] found =
          IntStream.range(0, names.size())
              .filter(place -> spelling.apply(names.get(place)).equals(key))
              .toArray();
      if (found.length > 1) {
        throw new IllegalArgumentException(
            "several columns are named '" + printable(wanted) + "'; give a number");
      }
      if (found.length == 1) {
        return OptionalInt.of(found[0]);
      }
    }
    return IntStream.range(0, names.size())
        .filter(place -> String.valueOf(place + 1).equals(wanted.strip()))
        .findFirst();
  }

  /**
   * {@return the index from 0 of the column that {@link #find} finds}
   *
   * @throws IllegalArgumentException if no column fits, or several do
   */
  public static int require(List<String> names, String wanted) {
    return find(names, wanted)
        .orElseThrow(() ->
            new IllegalArgumentException(
                "there is no column '" + printable(wanted) + "' among " + brief(names)));
  }

  /**
   * {@return text that is safe to print on a terminal} Control characters become spaces, and
   * anything after 60 characters becomes "...".
   */
  public static String printable(String text) {
    boolean isLong = text.codePointCount(0, text.length()) > LONGEST_SHOWN;
    return CONTROLS
        .matcher(
            isLong ? text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN)) + "..." : text)
        .replaceAll(" ");
  }

  /**
   * {@return how a message refers to a column: "column 'age'", or "column 3" if it has no name}
   *
   * @param place the column's index, from 0
   * @param isNamed false if the name is only the column's number
   */
  public static String label(String name, int place, boolean isNamed) {
    if (name.isBlank()) {
      return "column " + (place + 1);
    }
    return isNamed ? "column '" + printable(name.strip()) + "'" : "column " + printable(name);
  }

  /**
   * {@return the first eight items, made {@linkplain #printable printable} and joined by commas,
   * and a count of the others}
   */
  public static String brief(List<String> items) {
    String first =
        String.join(", ", items.stream().limit(MOST_LISTED).map(Names::printable).toList());
    return items.size() > MOST_LISTED
        ? first + " and " + (items.size() - MOST_LISTED) + " more"
        : first;
  }
}
