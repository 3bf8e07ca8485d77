package dev.barrow.table;

import dev.barrow.internal.Seeds;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Infers a column's {@link Kind}. This is the one rule for indices, identifiers and times. */
final class Kinds {
  private static final Pattern INDEX_NAME = Pattern.compile("id|unnamed: 0|__index_level_\\d+__");
  private static final Pattern POSITION_NAME = Pattern.compile("index|row");
  private static final Pattern IDENTIFIER_NAME =
      Pattern.compile("(?i:(.*[ _.-])?(id|uuid|guid|key))|.*[a-z](Id|ID|Key)");
  private static final Pattern CODE_NAME =
      Pattern.compile("(?i:(.*[ _.-])?(zip|(zip|post|postal)?code))|.*[a-z]Code");
  private static final Pattern TIME_NAME =
      Pattern.compile(
          "(?i:(.*[ _.-])?(date|datetime|time|timestamp|ts|dt|epoch|at|day|month)([ _.-].*)?)"
              + "|.*[a-z](Date|Time|Timestamp|At)");
  private static final Pattern DATE_NAME =
      Pattern.compile("(?i:(.*[ _.-])?(?<!to[ _.-])(date|datetime|timestamp))|.*[a-z](?<!To)Date");
  private static final Pattern CALENDAR_NAME = Pattern.compile("year|quarter|month|week|day");
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{1,4}([-/. ])(\\d{1,2}|\\p{L}{3,9})\\2\\d{2,4}|\\d{1,2}/\\d{1,2}/\\d{1,4}"
              + "|\\d{4}[-/.]\\d{1,2}[-/.]\\d{1,2}|\\d{4}-(0\\d|1[0-2]|Q[1-4]|W\\d\\d)|\\d{1,2}:\\d\\d|\\p{L}{3,9}\\.?"
              + " \\d{1,2}, \\d{4})([ T:].*)?");

  /** Enough values to judge a column, so that a long table takes no longer than a short one. */
  private static final int MOST_VALUES = 4000;

  /** Fewer rows than this count up, or rise, too often by chance. */
  private static final int FEWEST_ORDERED = 10;

  /** A column that is named like an identifier is a code list if each value has so many rows. */
  private static final int ROWS_PER_CODE = 20;

  /** So few repeated values are a code list in a table of any length. */
  private static final int FEW_CODES = 12;

  /** A larger share of words among numbers is not stray. */
  private static final double MOST_STRAY_WORDS = 0.05;

  /** The years 1990 to 2100. */
  private static final double FIRST_EPOCH_SECOND = 6.3e8;

  static final double LAST_EPOCH_SECOND = 4.1e9;

  /** The years 1990 to 2050, in the days of a spreadsheet. */
  static final double FIRST_SERIAL_DAY = 32_874;

  static final double LAST_SERIAL_DAY = 54_789;

  private Kinds() {}

  static Kind of(Table table, int place) {
    Column column = table.column(place);
    if (isIndex(table, place)) {
      return Kind.INDEX;
    }
    int[] rows = presentRows(column);
    String name = table.hasNames() ? column.name().strip() : "";
    if (rows.length == 0) {
      return Kind.EMPTY;
    }
    if (column instanceof NumberColumn numbers && hasManyWords(numbers, rows)) {
      return ofText(numbers.asCategories(), name, rows);
    }
    if (column instanceof NumberColumn numbers) {
      Kind kind = ofNumbers(numbers, name, rows);
      // A file of one counter or one date is there to be compared.
      return table.width() == 1 ? Kind.NUMBER : kind;
    }
    if (column instanceof CategoryColumn text) {
      return ofText(text, name, rows);
    }
    return column instanceof BooleanColumn
        ? Kind.CATEGORY
        : column instanceof TimeColumn ? Kind.TIME : Kind.VECTOR;
  }

  /** Some rows that have a value, rising, from all over the column. */
  private static int[] presentRows(Column column) {
    int size = column.size();
    if (size > 10 * MOST_VALUES) {
      int stride = size / MOST_VALUES;
      int[] offsets = Seeds.fast(0, 0).ints(MOST_VALUES, 0, stride).toArray();
      int[] rows =
          IntStream.range(0, MOST_VALUES)
              .map(i -> i * stride + offsets[i])
              .filter(row -> !column.isMissing(row))
              .toArray();
      if (rows.length > MOST_VALUES / 10) {
        return rows;
      }
    }
    return Seeds.atMost(
        MOST_VALUES,
        IntStream.range(0, size).filter(row -> !column.isMissing(row)).toArray(),
        Seeds.fast(0, 0));
  }

  /** It reads values only if the name calls for that, so it is quick in a wide table. */
  static boolean isIndex(Table table, int place) {
    if (table.isDeclaredIndex(place) || !table.hasNames()) {
      return table.isDeclaredIndex(place);
    }
    String name = Names.folded(table.column(place).name());
    if (INDEX_NAME.matcher(name).matches() || (place == 0 && name.isEmpty())) {
      return true;
    }
    if (!(POSITION_NAME.matcher(name).matches()
        && table.column(place) instanceof NumberColumn numbers)) {
      return false;
    }
    // A price index and a row of seats are data.
    int[] rows = presentRows(numbers);
    return valuesOf(numbers, rows).allMatch(Kinds::isWhole)
        && 2 * valuesOf(numbers, rows).distinct().count() > rows.length;
  }

  /**
   * Codes such as 1, 2, 3+ or ticket numbers with a prefix are no measurements with stray words.
   */
  private static boolean hasManyWords(NumberColumn column, int[] rows) {
    int[] wordRows = Arrays.stream(rows).filter(column::isWord).toArray();
    if (wordRows.length <= MOST_STRAY_WORDS * rows.length) {
      return false;
    }
    long numbers = valuesOf(column, rows).distinct().count();
    return Arrays.stream(wordRows).mapToObj(column::text).distinct().count() > FEW_CODES
        || (numbers <= FEW_CODES && isCodeList(numbers, rows.length - wordRows.length));
  }

  private static DoubleStream valuesOf(NumberColumn column, int[] rows) {
    return Arrays.stream(rows).mapToDouble(column::get).filter(Double::isFinite);
  }

  private static Kind ofNumbers(NumberColumn column, String name, int[] rows) {
    double[] values = valuesOf(column, rows).toArray();
    if (values.length == 0) {
      return Kind.NUMBER;
    }
    boolean areWhole = all(values, Kinds::isWhole);
    if (isTime(values, name, areWhole)) {
      return Kind.TIME;
    }
    if (areWhole && countsUp(column, rows)) {
      return Kind.IDENTIFIER;
    }
    if (areWhole && IDENTIFIER_NAME.matcher(name).matches()) {
      long distinct = Arrays.stream(values).distinct().count();
      return isCodeList(distinct, values.length) ? Kind.CATEGORY : Kind.IDENTIFIER;
    }
    boolean isCode =
        areWhole
            && CODE_NAME.matcher(name).matches()
            && isCodeList(Arrays.stream(values).distinct().count(), values.length);
    return isCode ? Kind.CATEGORY : Kind.NUMBER;
  }

  private static boolean isCodeList(long distinct, int rows) {
    return distinct * ROWS_PER_CODE <= rows || (distinct <= FEW_CODES && 2 * distinct <= rows);
  }

  private static boolean countsUp(NumberColumn column, int[] rows) {
    return rows.length >= FEWEST_ORDERED
        && Arrays.stream(rows)
            .allMatch(row -> column.get(row) - column.get(rows[0]) == row - rows[0]);
  }

  private static boolean isTime(double[] values, String name, boolean areWhole) {
    if (areWhole && CALENDAR_NAME.matcher(Names.folded(name)).matches()) {
      return true;
    }
    boolean isNamed = TIME_NAME.matcher(name).matches();
    if (DATE_NAME.matcher(name).matches()
        && all(values, value -> value >= FIRST_SERIAL_DAY && value <= LAST_SERIAL_DAY)) {
      return true;
    }
    if (areWhole && all(values, Kinds::isPackedDate)) {
      return isNamed || (values.length >= FEWEST_ORDERED && !all(values, v -> v == values[0]));
    }
    return (isNamed || rises(values))
        && DoubleStream.of(1, 1e3, 1e6, 1e9)
            .anyMatch(perSecond ->
                all(
                    values,
                    value ->
                        value >= FIRST_EPOCH_SECOND * perSecond
                            && value <= LAST_EPOCH_SECOND * perSecond));
  }

  private static boolean rises(double[] values) {
    return values.length >= FEWEST_ORDERED
        && values[0] < values[values.length - 1]
        && IntStream.range(1, values.length).allMatch(i -> values[i] >= values[i - 1]);
  }

  /** A date written as 20240131. */
  static boolean isPackedDate(double value) {
    int month = (int) (value / 100 % 100);
    int day = (int) (value % 100);
    return value >= 1900_00_00
        && value < 2100_00_00
        && month >= 1
        && month <= 12
        && day >= 1
        && day <= 31;
  }

  private static boolean isWhole(double value) {
    return value == Math.rint(value);
  }

  private static boolean all(double[] values, DoublePredicate holds) {
    return Arrays.stream(values).allMatch(holds);
  }

  private static Kind ofText(CategoryColumn column, String name, int[] rows) {
    int[] probes = Seeds.atMost(50, rows, Seeds.fast(0, 0));
    long dates =
        Arrays.stream(probes).filter(row -> DATE.matcher(column.text(row)).matches()).count();
    if (2 * dates > probes.length) {
      return Kind.TIME;
    }
    int present = 0;
    int distinct = 0;
    int singles = 0;
    for (int count : column.counts()) {
      present += count;
      distinct += count > 0 ? 1 : 0;
      singles += count == 1 ? 1 : 0;
    }
    if (IDENTIFIER_NAME.matcher(name).matches()) {
      return isCodeList(distinct, present) ? Kind.CATEGORY : Kind.IDENTIFIER;
    }
    // The share of rows whose label occurs once is the chance that the next row's is new.
    return 2 * singles > present ? Kind.TEXT : Kind.CATEGORY;
  }
}
