package dev.barrow.drift;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;

/**
 * The numbered steps that windows are made of. A position is a row's number from 0, or its time in
 * milliseconds since 1970.
 */
sealed interface Steps {
  long stepOf(long position);

  /** Returns the name of a window that starts with a step. */
  String nameOf(long step, long rows);

  /** Returns steps that are so many times as long. */
  Steps times(int count);

  record OfRows(int rows) implements Steps {
    @Override
    public long stepOf(long position) {
      return position / rows;
    }

    @Override
    public String nameOf(long step, long count) {
      return "rows " + (step * rows + 1) + "-" + (step * rows + count);
    }

    @Override
    public Steps times(int count) {
      return new OfRows(rows * count);
    }
  }

  record OfTime(long millis) implements Steps {
    private static final long DAY = Duration.ofDays(1).toMillis();

    /** Steps count from here, so that weeks start on a Monday. */
    private static final long FIRST_MONDAY = 4 * DAY;

    static OfTime of(Duration length) {
      if (!length.isPositive()
          || length.compareTo(Duration.ofDays(366)) > 0
          || !length.equals(length.truncatedTo(ChronoUnit.MILLIS))) {
        throw new IllegalArgumentException(
            "a window or its step must be whole milliseconds, up to 366 days, but is " + length);
      }
      return new OfTime(length.toMillis());
    }

    @Override
    public long stepOf(long position) {
      return Math.floorDiv(position - FIRST_MONDAY, millis);
    }

    @Override
    public String nameOf(long step, long rows) {
      OffsetDateTime start = utc(FIRST_MONDAY + step * millis);
      return millis % DAY == 0 ? start.toLocalDate().toString() : start.toString();
    }

    @Override
    public Steps times(int count) {
      return new OfTime(millis * count);
    }
  }

  /** Months do not slide. */
  record OfMonths() implements Steps {
    @Override
    public long stepOf(long position) {
      return utc(position).getLong(ChronoField.PROLEPTIC_MONTH);
    }

    @Override
    public String nameOf(long step, long rows) {
      return YearMonth.of(0, 1).plusMonths(step).toString();
    }

    @Override
    public Steps times(int count) {
      return this;
    }
  }

  private static OffsetDateTime utc(long millis) {
    return Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC);
  }
}
