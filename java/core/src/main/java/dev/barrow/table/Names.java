package dev.barrow.table;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How a column is found by its name, and how a user's names are shown in a message. */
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
   * Finds a column by its exact name, or else whatever its case and whatever joins its words, or
   * else by its number from 1.
   *
   * @return its place from 0, if there is one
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
   * Like {@link #find}, for a column that must be there.
   *
   * @throws IllegalArgumentException if no column fits, or several do
   */
  public static int require(List<String> names, String wanted) {
    return find(names, wanted)
        .orElseThrow(() ->
            new IllegalArgumentException(
                "there is no column '" + printable(wanted) + "' among " + brief(names)));
  }

  /** Returns text that can neither drive a terminal nor flood it: at most 60 plain characters. */
  public static String printable(String text) {
    boolean isLong = text.codePointCount(0, text.length()) > LONGEST_SHOWN;
    return CONTROLS
        .matcher(
            isLong ? text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN)) + "..." : text)
        .replaceAll(" ");
  }

  /**
   * Returns how a message calls a column: "column 'age'", or "column 3" if it has no name.
   *
   * @param place its place from 0
   * @param isNamed false if the name is only the column's number
   */
  public static String label(String name, int place, boolean isNamed) {
    if (name.isBlank()) {
      return "column " + (place + 1);
    }
    return isNamed ? "column '" + printable(name.strip()) + "'" : "column " + printable(name);
  }

  /** Returns the first eight items, {@linkplain #printable printable}, and counts the others. */
  public static String brief(List<String> items) {
    String first =
        String.join(", ", items.stream().limit(MOST_LISTED).map(Names::printable).toList());
    return items.size() > MOST_LISTED
        ? first + " and " + (items.size() - MOST_LISTED) + " more"
        : first;
  }
}
