package dev.barrow.drift;

import dev.barrow.internal.Run;
import dev.barrow.table.Names;
import dev.barrow.table.RowLayout;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Takes rows one at a time, from any number of threads, and scores each window as it ends. The
 * stream's own thread scores the windows and calls the listener, in order. If as many rows wait to
 * be scored as {@linkplain Windowing#keepingAtMost a window may keep}, adding a row blocks.
 *
 * <pre>{@code
 * try (WindowStream stream = monitor.stream(Windowing.ofRows(1000), window -> ...)) {
 *   stream.add(Map.of("amount", 1200, "grade", "A"));
 * }
 * }</pre>
 *
 * <p>An exception from the listener goes to the uncaught exception handler, and the stream
 * continues. A call that blocks throws {@link java.util.concurrent.CancellationException} if it is
 * interrupted.
 */
public final class WindowStream implements AutoCloseable {
  /** A row's time beyond this is a mistake, and would end every window before it began. */
  private static final Duration MOST_AHEAD = Duration.ofDays(1);

  /** A window of the clock ends within so long, even if no row comes. */
  private static final long TICK_MILLIS = 100;

  private final Monitor monitor;
  private final Windowing windowing;
  private final Consumer<? super ScoredWindow> listener;
  private final RowLayout layout;
  private final RandomGenerator random;

  /** The place of the column that gives each row its step, if one does. */
  private final OptionalInt timePlace;

  private final Thread scorer;

  // The lock guards all the fields that follow it.
  private final Object lock = new Object();
  private @Nullable OpenSteps open;
  private final Deque<OpenSteps.Closed> waiting = new ArrayDeque<>();
  private long waitingRows;
  private long addedRows;
  private long endedWindows;
  private long scoredWindows;
  private boolean isClosed;

  private WindowStream(
      Monitor monitor,
      Windowing windowing,
      Consumer<? super ScoredWindow> listener,
      RandomGenerator random) {
    this.monitor = monitor;
    this.windowing = windowing;
    this.listener = Objects.requireNonNull(listener, "listener");
    this.random = random;
    layout = RowLayout.of(monitor.reference());
    timePlace =
        windowing.timeColumn().stream()
            .filter(_ -> !windowing.isOfRows())
            .mapToInt(name -> Names.require(monitor.reference().names(), name))
            .findAny();
    scorer = Thread.ofPlatform().daemon().name("barrow-windows").unstarted(this::scoreWindows);
  }

  static WindowStream start(
      Monitor monitor,
      Windowing windowing,
      Consumer<? super ScoredWindow> listener,
      RandomGenerator random) {
    WindowStream stream = new WindowStream(monitor, windowing, listener, random);
    stream.followClock();
    stream.scorer.start();
    return stream;
  }

  /**
   * Adds a row, which is read as by {@link RowLayout#rowOf(Map)}. A late row, whose window has
   * already ended, joins the open window.
   *
   * @throws IllegalArgumentException if the row cannot be read, or if the windows have a time
   *     column and the row's time is missing or over a day ahead of the clock. The stream continues
   *     without the row.
   * @throws IllegalStateException if the stream is closed
   */
  public void add(Map<String, ? extends @Nullable Object> row) {
    add(layout.rowOf(row));
  }

  /** Adds a record's components as a row, in the same way as {@link #add(Map)}. */
  public void add(Record row) {
    add(layout.rowOf(row));
  }

  private void add(RowLayout.Row row) {
    Instant time = timePlace.isPresent() ? timeOf(row) : null;
    synchronized (lock) {
      awaitUntil(() -> isClosed || waitingRows < windowing.mostRows());
      if (isClosed) {
        throw new IllegalStateException("the stream is closed");
      }
      if (windowing.isOfRows()) {
        advanceTo(addedRows++).add(row);
        advanceTo(addedRows);
      } else {
        advanceTo(time == null ? windowing.clock().millis() : time.toEpochMilli()).add(row);
      }
    }
  }

  private Instant timeOf(RowLayout.Row row) {
    Instant time = layout.timeOf(row, timePlace.orElseThrow());
    if (time.isAfter(windowing.clock().instant().plus(MOST_AHEAD))) {
      throw new IllegalArgumentException(
          "the row's time " + time + " is over a day ahead of the clock");
    }
    return time;
  }

  private boolean isByClock() {
    return !windowing.isOfRows() && timePlace.isEmpty();
  }

  private void followClock() {
    synchronized (lock) {
      if (isByClock() && !isClosed) {
        advanceTo(windowing.clock().millis());
      }
    }
  }

  private OpenSteps advanceTo(long position) {
    long step = windowing.steps().stepOf(position);
    if (open == null) {
      open = new OpenSteps(windowing, step, random);
    }
    open.advanceTo(step).forEach(this::end);
    return open;
  }

  /** Only the clock's empty windows are news: that the rows have stopped. */
  private void end(OpenSteps.Closed window) {
    if (window.added() > 0 || isByClock()) {
      waiting.add(window);
      waitingRows += window.rows().size() + 1;
      endedWindows++;
      lock.notifyAll();
    }
  }

  /**
   * Waits until the listener has received every window that has ended. The open window stays open.
   */
  public void flush() {
    synchronized (lock) {
      followClock();
      long ended = endedWindows;
      awaitUntil(() -> scoredWindows >= ended);
    }
  }

  /**
   * Ends the open window if it has new rows, and waits until the listener has received every
   * window.
   */
  @Override
  public void close() {
    synchronized (lock) {
      followClock();
      if (!isClosed && open != null) {
        open.rest().ifPresent(this::end);
      }
      isClosed = true;
      open = null;
      lock.notifyAll();
    }
    flush();
  }

  /** A listener that calls the stream must not wait for itself. */
  private void awaitUntil(BooleanSupplier isDone) {
    try {
      while (!isDone.getAsBoolean() && !Thread.currentThread().equals(scorer)) {
        lock.wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      Run.checkInterrupted();
    }
  }

  private void scoreWindows() {
    for (OpenSteps.Closed window; (window = next()) != null; ) {
      try {
        listener.accept(
            new ScoredWindow(
                window.name(), window.added(), monitor.score(layout.tableOf(window.rows()))));
      } catch (RuntimeException | Error e) {
        scorer.getUncaughtExceptionHandler().uncaughtException(scorer, e);
      }
      synchronized (lock) {
        waitingRows -= window.rows().size() + 1;
        scoredWindows++;
        lock.notifyAll();
      }
    }
  }

  /** Returns the next window, or null once the stream is closed and has none left. */
  private OpenSteps.@Nullable Closed next() {
    synchronized (lock) {
      for (followClock(); waiting.isEmpty() && !isClosed; followClock()) {
        try {
          lock.wait(isByClock() ? TICK_MILLIS : 0);
        } catch (InterruptedException _) {
          // Only closing ends this thread, since adding would otherwise wait for it for ever.
        }
      }
      // An interrupt that a listener left behind would cancel every later score.
      Thread.interrupted();
      return waiting.poll();
    }
  }
}
