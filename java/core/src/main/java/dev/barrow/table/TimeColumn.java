package dev.barrow.table;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column of instants, to the microsecond. A date stands for its midnight, and a time without a
 * zone is in UTC.
 */
public final class TimeColumn extends Column {
  private static final long serialVersionUID = 1L;

  /** Stands for a missing value in an array of microseconds. */
  public static final long MISSING = Long.MIN_VALUE;

  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private final long[] micros;

  private TimeColumn(String name, long[] micros) {
    super(name);
    this.micros = micros;
  }

  /**
   * {@return a column with a copy of these times, in which null is missing}
   *
   * @throws IllegalArgumentException if a time is more than about 292,000 years from 1970
   */
  public static TimeColumn of(String name, @Nullable Instant... values) {
    return wrap(name, Arrays.stream(values).mapToLong(TimeColumn::microsOf).toArray());
  }

  private static long microsOf(@Nullable Instant time) {
    if (time == null) {
      return MISSING;
    }
    if (Math.abs(time.getEpochSecond()) >= Long.MAX_VALUE / MICROS_PER_SECOND) {
      throw new IllegalArgumentException("the time " + time + " is too far from 1970");
    }
    return time.getEpochSecond() * MICROS_PER_SECOND + time.getNano() / 1000;
  }

  /**
   * {@return a column that uses this array without copying it} The caller must not change the array
   * afterwards.
   *
   * @param epochMicros each row's microseconds since 1970, or {@link #MISSING}
   */
  public static TimeColumn wrap(String name, long[] epochMicros) {
    return new TimeColumn(name, epochMicros);
  }

  /** {@return a row's time, which is empty if it is missing} */
  public Optional<Instant> get(int row) {
    return isMissing(row)
        ? Optional.empty()
        : Optional.of(Instant.EPOCH.plus(micros[row], ChronoUnit.MICROS));
  }

  /** {@return a row's microseconds since 1970, or {@link #MISSING}} */
  public long epochMicros(int row) {
    return micros[row];
  }

  @Override
  public int size() {
    return micros.length;
  }

  @Override
  public boolean isMissing(int row) {
    return micros[row] == MISSING;
  }

  /** {@inheritDoc} It is in ISO 8601, and a midnight is written as only its date. */
  @Override
  public String text(int row) {
    return get(row)
        .map(time ->
            micros[row] % MICROS_PER_DAY == 0
                ? LocalDate.ofInstant(time, ZoneOffset.UTC).toString()
                : time.toString())
        .orElse("");
  }

  @Override
  public TimeColumn named(String name) {
    return new TimeColumn(name, micros);
  }

  @Override
  public TimeColumn rows(int... rows) {
    return new TimeColumn(name(), Gather.of(micros, rows));
  }

  @Override
  public NumberColumn asNumbers() {
    double[] seconds = new double[size()];
    Arrays.setAll(
        seconds, row -> isMissing(row) ? Double.NaN : (double) micros[row] / MICROS_PER_SECOND);
    return NumberColumn.wrap(name(), seconds);
  }
}
