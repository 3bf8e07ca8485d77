package dev.barrow.cli.input;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which columns of two files belong together. */
public final class ColumnMatching {
  /** The reason for leaving out a column that only one file has. */
  public static final String UNSHARED = "no numbers of that name in the other file";

  private static final Pattern DATE_NAME =
      Pattern.compile(
          "(?i:year|quarter|month|week|day|(.*["
              + " _.-])?(date|datetime|timestamp)|.*_at)|.*[a-z]Date");

  private static final Pattern INDEX_NAME = Pattern.compile("(?i:.*[ _.-]id)|.*[a-z]I[dD]");
  private static final int FEWEST_COUNTED_ROWS = 10;

  private ColumnMatching() {}

  /** "Body Mass" matches "body_mass", unless that would make two of either file's names alike. */
  private static List<String> keysOf(Table table, Table beside) {
    boolean staysApart =
        Stream.of(table, beside)
            .allMatch(
                each ->
                    keysOf(each, true).distinct().count()
                        == keysOf(each, false).distinct().count());
    return keysOf(table, staysApart).toList();
  }

  private static Stream<String> keysOf(Table table, boolean joinsWords) {
    return table.names().stream()
        .map(Columns::key)
        .map(key -> joinsWords ? key.replaceAll("[ _-]", "") : key);
  }

  /** Columns match by name if both files have names, and else by position. */
  static int[] match(Table table, Table reference) {
    List<String> own = keysOf(table, reference);
    List<String> wanted = keysOf(reference, table);
    if (own.equals(wanted) || !table.hasNames() || !reference.hasNames()) {
      if (own.size() != wanted.size()) {
        throw new InputException(
            table.file(),
            String.format(
                "it has %d numeric columns, but %s has %d",
                own.size(), reference.file(), wanted.size()));
      }
      return IntStream.range(0, own.size()).toArray();
    }
    requireAll(table, reference);
    requireAll(reference, table);
    return wanted.stream().mapToInt(own::indexOf).toArray();
  }

  private static void requireAll(Table table, Table other) {
    List<String> own = keysOf(table, other);
    List<String> wanted = keysOf(other, table);
    for (int i = 0; i < wanted.size(); i++) {
      int place = own.indexOf(wanted.get(i));
      if (place < 0 || place != own.lastIndexOf(wanted.get(i))) {
        throw new InputException(
            table.file(),
            String.format(
                "%s numeric column matches '%s' of %s (it has %s); choose with --columns",
                place < 0 ? "no" : "more than one",
                Columns.printable(other.names().get(i)),
                other.file(),
                Columns.brief(table.names())));
      }
    }
  }

  /**
   * Keeps the measurements that both files have. Dates and identifiers that are written as numbers
   * would differ between any two extracts.
   */
  public static List<Table> sharedMeasurements(Table first, Table second) {
    if (!first.hasNames() || !second.hasNames()) {
      boolean bothCount =
          first.names().size() > 1
              && second.names().size() > 1
              && counts(first, 0)
              && counts(second, 0);
      return Stream.of(first, second)
          .map(table -> table.without(i -> i == 0 && bothCount, "index"))
          .toList();
    }
    return List.of(measurementsOf(first, second), measurementsOf(second, first));
  }

  private static Table measurementsOf(Table table, Table other) {
    List<String> theirs = keysOf(other, table);
    List<String> own = keysOf(table, other);
    if (own.stream().noneMatch(theirs::contains)) {
      requireAll(table, other);
    }
    Table shared = table.without(i -> !theirs.contains(own.get(i)), UNSHARED);
    List<String> names = shared.names();
    List<String> sharedKeys = own.stream().filter(theirs::contains).toList();
    IntUnaryOperator placeInOther = i -> theirs.indexOf(sharedKeys.get(i));
    IntPredicate isDate =
        i -> isNamed(DATE_NAME, names.get(i), other.names().get(placeInOther.applyAsInt(i)));
    IntPredicate isIndex =
        i ->
            isNamed(INDEX_NAME, names.get(i), other.names().get(placeInOther.applyAsInt(i)))
                || (counts(shared, i) && counts(other, placeInOther.applyAsInt(i)));
    if (IntStream.range(0, names.size()).allMatch(isDate.or(isIndex))) {
      // Dates and indices are compared only if there is nothing else.
      requireAll(table, other);
      return shared;
    }
    int[] undated = IntStream.range(0, names.size()).filter(isDate.negate()).toArray();
    return shared.without(isDate, "date").without(i -> isIndex.test(undated[i]), "index");
  }

  private static boolean isNamed(Pattern pattern, String... spellings) {
    return Stream.of(spellings).map(Cells::strip).anyMatch(pattern.asMatchPredicate());
  }

  private static boolean counts(Table table, int coordinate) {
    return table.size() >= FEWEST_COUNTED_ROWS
        && IntStream.range(1, table.size())
            .allMatch(row -> table.get(row, coordinate) == table.get(row - 1, coordinate) + 1);
  }
}
