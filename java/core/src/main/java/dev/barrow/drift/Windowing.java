package dev.barrow.drift;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Indices;
import dev.barrow.table.Table;
import dev.barrow.table.TimeColumn;
import java.time.Duration;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How rows are cut into windows: by their number or by time, tumbling or sliding. It serves to
 * {@linkplain #cut cut a table}, to {@linkplain Monitor#calibrated calibrate} a monitor, and to
 * {@linkplain Monitor#stream stream} rows. It is immutable, and its calendar is that of UTC.
 *
 * <pre>{@code
 * Windowing.ofRows(1000).slidingBy(250);
 * Windowing.every(ChronoUnit.DAYS).timedBy("created");
 * }</pre>
 */
public final class Windowing {
  /** Each row is scored once for each step, so more would be waste. */
  private static final int MOST_STEPS = 1000;

  private static final int STANDARD_MOST_ROWS = 100_000;

  /** The rows of a table that make one window. */
  public static final class Window {
    private final String name;
    private final int[] rows;

    Window(String name, int[] rows) {
      this.name = name;
      this.rows = rows;
    }

    /**
     * {@return the window's start, such as "2024-03-05", or its rows counted from 1, such as "rows
     * 1-500"} It is empty for the rows whose time is missing.
     */
    public String name() {
      return name;
    }

    /** {@return the indices of the window's rows in the table, from 0} */
    public int[] rows() {
      return rows.clone();
    }
  }

  private final Steps steps;
  private final int stepsPerWindow;
  private final @Nullable String timeColumn;
  private final InstantSource clock;
  private final int mostRows;

  private Windowing(
      Steps steps,
      int stepsPerWindow,
      @Nullable String timeColumn,
      InstantSource clock,
      int mostRows) {
    this.mostRows = mostRows;
    this.steps = steps;
    this.stepsPerWindow = stepsPerWindow;
    this.timeColumn = timeColumn;
    this.clock = clock;
  }

  private static Windowing of(Steps steps) {
    return new Windowing(steps, 1, null, InstantSource.system(), STANDARD_MOST_ROWS);
  }

  /**
   * {@return tumbling windows of this many consecutive rows}
   *
   * @throws IllegalArgumentException if {@code rows} is below 1
   */
  public static Windowing ofRows(int rows) {
    return of(new Steps.OfRows(Checks.count(rows, Integer.MAX_VALUE, "the rows of a window")));
  }

  /**
   * {@return a window for each unit of the calendar} Weeks start on Monday.
   *
   * @throws IllegalArgumentException unless the unit is from milliseconds to months
   */
  public static Windowing every(ChronoUnit unit) {
    if (unit.compareTo(ChronoUnit.MONTHS) > 0) {
      throw new IllegalArgumentException("a window is at most a month, not " + unit);
    }
    return unit == ChronoUnit.MONTHS ? of(new Steps.OfMonths()) : every(unit.getDuration());
  }

  /**
   * {@return tumbling windows of one duration, which are aligned to midnight if it divides a day}
   *
   * @throws IllegalArgumentException unless the length is a positive whole number of milliseconds,
   *     up to 366 days
   */
  public static Windowing every(Duration length) {
    return of(Steps.OfTime.of(length));
  }

  /**
   * {@return sliding windows of the same length, with a new one after every {@code rows} rows}
   *
   * @throws IllegalArgumentException unless these are windows of rows, and their length is 1 to
   *     1,000 times the step
   */
  public Windowing slidingBy(int rows) {
    if (!(tumbling().steps instanceof Steps.OfRows whole)) {
      throw new IllegalArgumentException("windows of time slide by a duration, not by rows");
    }
    return sliding(ofRows(rows).steps, whole.rows(), rows);
  }

  /**
   * {@return sliding windows of the same length, with a new one after every step}
   *
   * @throws IllegalArgumentException unless these windows have a fixed duration, which is 1 to
   *     1,000 times the step
   */
  public Windowing slidingBy(Duration step) {
    if (!(tumbling().steps instanceof Steps.OfTime whole)) {
      throw new IllegalArgumentException("only windows of one length in time slide by a duration");
    }
    Steps.OfTime each = Steps.OfTime.of(step);
    return sliding(each, whole.millis(), each.millis());
  }

  private Windowing sliding(Steps each, long length, long step) {
    if (length % step != 0 || length / step > MOST_STEPS) {
      throw new IllegalArgumentException(
          "a window must hold 1 to %d whole steps, but holds %s"
              .formatted(MOST_STEPS, Words.number((double) length / step)));
    }
    return new Windowing(each, (int) (length / step), timeColumn, clock, mostRows);
  }

  /**
   * {@return a copy that takes each row's time from a column} The column is read as by {@link
   * Table#times}. Windows of rows then sort a table by that time, but keep the order of arrival in
   * a stream.
   */
  public Windowing timedBy(String column) {
    return new Windowing(steps, stepsPerWindow, Objects.requireNonNull(column), clock, mostRows);
  }

  /**
   * {@return a copy with this clock} The clock gives a streamed row its time, unless {@linkplain
   * #timedBy a column} does. The default is the system clock.
   */
  public Windowing withClock(InstantSource clock) {
    return new Windowing(
        steps, stepsPerWindow, timeColumn, Objects.requireNonNull(clock), mostRows);
  }

  /**
   * {@return a copy whose streams keep at most this many rows of a window, as a uniform random
   * sample} The default is 100,000. The steps of a sliding window share the limit equally. {@link
   * #cut} keeps every row.
   *
   * @throws IllegalArgumentException if {@code rows} is below 1
   */
  public Windowing keepingAtMost(int rows) {
    return new Windowing(
        steps,
        stepsPerWindow,
        timeColumn,
        clock,
        Checks.count(rows, Integer.MAX_VALUE, "the rows to keep"));
  }

  /**
   * Cuts a table into windows. The last may be short. Rows whose time is missing form one more
   * window at the end.
   *
   * @return the windows that have rows, in order
   * @throws IllegalArgumentException if windows of time have no {@linkplain #timedBy time column},
   *     the table lacks that column, or one of its cells is not a time
   */
  public List<Window> cut(Table table) {
    if (timeColumn == null && !isOfRows()) {
      throw new IllegalArgumentException("windows of time need a column; name it with timedBy");
    }
    NavigableMap<Long, IntStream.Builder> builders = new TreeMap<>();
    TimeColumn times = timeColumn == null ? null : table.times(timeColumn);
    int[] order = times == null ? IntStream.range(0, table.size()).toArray() : inOrderOf(times);
    for (int i = 0; i < order.length; i++) {
      long position =
          times == null || isOfRows() ? i : Math.floorDiv(times.epochMicros(order[i]), 1000);
      builders.computeIfAbsent(steps.stepOf(position), _ -> IntStream.builder()).add(order[i]);
    }
    NavigableMap<Long, int[]> byStep = new TreeMap<>();
    builders.forEach((step, rows) -> byStep.put(step, rows.build().toArray()));
    List<Window> windows = windowsOf(byStep);
    if (times != null && order.length < table.size()) {
      windows.add(new Window("", Indices.where(table.size(), times::isMissing)));
    }
    return List.copyOf(windows);
  }

  /** Only windows of rows depend on the order within a step. */
  private int[] inOrderOf(TimeColumn times) {
    int[] rows = Indices.where(times.size(), row -> !times.isMissing(row));
    return isOfRows()
        ? Arrays.stream(rows)
            .boxed()
            .sorted(Comparator.comparingLong(times::epochMicros))
            .mapToInt(row -> row)
            .toArray()
        : rows;
  }

  private List<Window> windowsOf(NavigableMap<Long, int[]> byStep) {
    List<Window> windows = new ArrayList<>();
    long next =
        byStep.isEmpty() ? 0 : Math.min(byStep.lastKey(), byStep.firstKey() + stepsPerWindow - 1);
    for (long step : byStep.keySet()) {
      long end = Math.min(byStep.lastKey() + 1, step + stepsPerWindow);
      for (next = Math.max(next, step); next < end; next++) {
        long first = Math.max(byStep.firstKey(), next - stepsPerWindow + 1);
        int[] rows =
            byStep.subMap(first, true, next, true).values().stream()
                .flatMapToInt(Arrays::stream)
                .toArray();
        windows.add(new Window(steps.nameOf(first, rows.length), rows));
      }
    }
    return windows;
  }

  /** Returns windows of the same length that do not overlap. */
  Windowing tumbling() {
    return new Windowing(steps.times(stepsPerWindow), 1, timeColumn, clock, mostRows);
  }

  boolean isOfRows() {
    return steps instanceof Steps.OfRows;
  }

  Steps steps() {
    return steps;
  }

  int stepsPerWindow() {
    return stepsPerWindow;
  }

  Optional<String> timeColumn() {
    return Optional.ofNullable(timeColumn);
  }

  int mostRows() {
    return mostRows;
  }

  InstantSource clock() {
    return clock;
  }
}
