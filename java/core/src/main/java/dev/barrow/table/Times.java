package dev.barrow.table;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Reads the ways to write a time that cannot be mistaken for one another. */
final class Times {
  private static final DateTimeFormatter YEAR_FIRST =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-M[-d['T'H:mm[:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .appendPattern("][ ][XXX][X]['UTC']]]")
          .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final Pattern DATE_MARKS = Pattern.compile("^(\\d{4})[/.](\\d\\d?)(?:[/.]|$)");
  private static final Pattern SPACE_BEFORE_HOUR = Pattern.compile(" (?=\\d)");
  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

  /** A year's fraction is this near to a whole month, even if written with only three digits. */
  private static final double MONTH_SLACK = 0.01;

  private static final Instant SERIAL_DAY_ZERO = Instant.parse("1899-12-30T00:00:00Z");

  /** The year 1973. Smaller numbers are more likely to be something else. */
  private static final double FIRST_EPOCH_SECOND = 1e8;

  private Times() {}

  static TimeColumn of(Table table, Column column) {
    CategoryColumn texts = column.asCategories();
    Instant[] ofLabels = new Instant[texts.labels().size()];
    Instant[] times = new Instant[texts.size()];
    for (int row = 0; row < times.length; row++) {
      int code = texts.code(row);
      if (code != CategoryColumn.MISSING && ofLabels[code] == null) {
        String text = texts.text(row);
        int at = row;
        ofLabels[code] =
            of(text)
                .orElseThrow(
                    () -> table.refusal(table.locate(at) + ", " + refusal(column.name(), text)));
      }
      times[row] = code == CategoryColumn.MISSING ? null : ofLabels[code];
    }
    return TimeColumn.of(column.name(), times);
  }

  static Optional<Instant> of(String cell) {
    String text = cell.strip();
    try {
      return NUMBER.matcher(text).matches()
          ? ofNumber(Double.parseDouble(text))
          : Optional.of(ofText(text));
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }

  static String refusal(String column, String cell) {
    return "column '%s': '%s' is not a time; write it with the year first, as in 2024-01-31 09:30"
        .formatted(Names.printable(column), Names.printable(cell));
  }

  private static Instant ofText(String text) {
    String dashed = DATE_MARKS.matcher(text).replaceFirst(text.length() > 7 ? "$1-$2-" : "$1-$2");
    return OffsetDateTime.parse(SPACE_BEFORE_HOUR.matcher(dashed).replaceFirst("T"), YEAR_FIRST)
        .toInstant();
  }

  private static Optional<Instant> ofNumber(double value) {
    double months = Math.rint(12 * value);
    if (value >= 1900 && value < 2100 && Math.abs(12 * value - months) < MONTH_SLACK) {
      return Optional.of(midnightOf((int) months / 12, (int) months % 12 + 1, 1));
    }
    if (value >= Kinds.FIRST_SERIAL_DAY && value <= Kinds.LAST_SERIAL_DAY) {
      return Optional.of(SERIAL_DAY_ZERO.plusSeconds(Math.round(86_400 * value)));
    }
    int whole = (int) value;
    if (whole == value && Kinds.isPackedDate(value)) {
      return Optional.of(midnightOf(whole / 10_000, whole / 100 % 100, whole % 100));
    }
    return DoubleStream.of(1, 1e3, 1e6, 1e9)
        .filter(perSecond ->
            value >= FIRST_EPOCH_SECOND * perSecond && value <= Kinds.LAST_EPOCH_SECOND * perSecond)
        .mapToObj(
            perSecond -> Instant.EPOCH.plus(Math.round(value / perSecond * 1e6), ChronoUnit.MICROS))
        .findFirst();
  }

  private static Instant midnightOf(int year, int month, int day) {
    return LocalDate.of(year, month, day).atStartOfDay().toInstant(ZoneOffset.UTC);
  }
}
