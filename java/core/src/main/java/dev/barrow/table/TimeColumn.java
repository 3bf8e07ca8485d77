package dev.barrow.table;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column of points in time, to the microsecond. A date is its midnight, and a time without a zone
 * is taken for UTC.
 */
public final class TimeColumn extends Column {
  private static final long serialVersionUID = 1L;

  /** Stands for a missing value among microseconds. */
  public static final long MISSING = Long.MIN_VALUE;

  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private final long[] micros;

  private TimeColumn(String name, long[] micros) {
    super(name);
    this.micros = micros;
  }

  /**
   * Copies times, in which null is missing.
   *
   * @throws IllegalArgumentException if one lies more than 290,000 years from 1970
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
   * Takes microseconds since 1970, or {@link #MISSING}, without a copy. The caller must not change
   * the array afterwards.
   */
  public static TimeColumn wrap(String name, long[] epochMicros) {
    return new TimeColumn(name, epochMicros);
  }

  /** Returns a cell's time, unless it is missing. */
  public Optional<Instant> get(int row) {
    return isMissing(row)
        ? Optional.empty()
        : Optional.of(Instant.EPOCH.plus(micros[row], ChronoUnit.MICROS));
  }

  /** Returns a cell's microseconds since 1970, or {@link #MISSING}. */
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

  /** {@inheritDoc} It follows ISO 8601, and a midnight is only its date. */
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
