package dev.barrow.io;

import dev.barrow.table.TimeColumn;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Parses 2024-01-31, alone or with a time such as T10:30, 10:30:15.25Z or 10:30:15+01:00. The JDK's
 * formatter needs a string, throws on other text, and takes ten times as long.
 */
final class IsoTimes {
  static final long NONE = TimeColumn.MISSING;

  private static final long MICROS_PER_SECOND = 1_000_000;

  private IsoTimes() {}

  /** Returns microseconds since 1970, or {@link #NONE}. A time without a zone is in UTC. */
  static long parse(byte[] text, int begin, int end) {
    if (end - begin < 10 || text[begin + 4] != '-' || text[begin + 7] != '-') {
      return NONE;
    }
    int century = pair(text, begin, end, 99);
    int years = pair(text, begin + 2, end, 99);
    int month = pair(text, begin + 5, end, 12);
    int day = pair(text, begin + 8, end, 31);
    int year = 100 * century + years;
    if (century < 0
        || years < 0
        || month < 1
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      return NONE;
    }
    long clock = end - begin == 10 ? 0 : clockOf(text, begin + 10, end);
    return clock == NONE
        ? NONE
        : LocalDate.of(year, month, day).toEpochDay() * 86_400 * MICROS_PER_SECOND + clock;
  }

  private static long clockOf(byte[] text, int begin, int end) {
    int hour = pair(text, begin + 1, end, 23);
    int minute = pair(text, begin + 4, end, 59);
    if ((text[begin] != 'T' && text[begin] != ' ')
        || hour < 0
        || minute < 0
        || text[begin + 3] != ':') {
      return NONE;
    }
    long micros = (60L * hour + minute) * 60 * MICROS_PER_SECOND;
    int at = begin + 6;
    if (at < end && text[at] == ':' && pair(text, at + 1, end, 59) >= 0) {
      micros += pair(text, at + 1, end, 59) * MICROS_PER_SECOND;
      at += 3;
      if (at + 1 < end && text[at] == '.') {
        for (long unit = MICROS_PER_SECOND / 10; ++at < end && isDigit(text[at]); unit /= 10) {
          micros += (text[at] - '0') * unit;
        }
      }
    }
    long offset = offsetOf(text, at < end && text[at] == ' ' ? at + 1 : at, end);
    return offset == NONE ? NONE : micros - offset;
  }

  private static long offsetOf(byte[] text, int begin, int end) {
    int length = end - begin;
    if (length == 0
        || (length == 1 && text[begin] == 'Z')
        || (length == 3
            && text[begin] == 'U'
            && text[begin + 1] == 'T'
            && text[begin + 2] == 'C')) {
      return 0;
    }
    int hours = pair(text, begin + 1, end, 18);
    boolean hasMinutes = length == 5 || (length == 6 && text[begin + 3] == ':');
    int minutes = hasMinutes ? pair(text, end - 2, end, 59) : length == 3 ? 0 : -1;
    if (hours < 0 || minutes < 0 || (text[begin] != '+' && text[begin] != '-')) {
      return NONE;
    }
    return (text[begin] == '-' ? -60L : 60L) * (60 * hours + minutes) * MICROS_PER_SECOND;
  }

  /** Returns two digits' value, or -1 if there are none or they are above {@code most}. */
  private static int pair(byte[] text, int at, int end, int most) {
    if (at + 2 > end || !isDigit(text[at]) || !isDigit(text[at + 1])) {
      return -1;
    }
    int value = 10 * (text[at] - '0') + text[at + 1] - '0';
    return value <= most ? value : -1;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }
}
