package dev.barrow.drift;

import dev.barrow.AtomicFile;
import dev.barrow.BarrowException;
import dev.barrow.Device;
import dev.barrow.InsufficientMemoryException;
import dev.barrow.Outcome;
import dev.barrow.Prepared;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.access.Internals;
import dev.barrow.internal.Lazy;
import dev.barrow.table.Names;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Compares one window of rows after another with a fixed reference. A window gets the verdict,
 * findings and junk rows that a {@link Comparison} would give it, unless the monitor is {@linkplain
 * #calibrated calibrated}. Monitors are immutable and safe to share between threads.
 *
 * <pre>{@code
 * Monitor monitor = Monitor.of(reference);
 * if (monitor.score(window).isDrift()) { ... }
 * }</pre>
 */
public final class Monitor {
  /** The fewest periods that a reference must span to be {@linkplain #calibrated calibrated}. */
  public static final int FEWEST_PERIODS = Calibrator.FEWEST_PERIODS;

  private final MonitorState state;
  private final Supplier<Prepared<?>> prepared = new Lazy<>(this::prepare);

  private Monitor(MonitorState state) {
    this.state = state;
  }

  /**
   * {@return a monitor with the options of {@link Comparison#standard}}
   *
   * @throws IllegalArgumentException if the reference has no rows, or over 4,096 columns
   */
  public static Monitor of(Table reference) {
    return of(reference, Comparison.standard());
  }

  /**
   * {@return a monitor with a comparison's level, tolerance, columns, seed and device}
   *
   * @throws IllegalArgumentException if the reference has no rows, over 4,096 columns, or no column
   *     that an option names
   */
  public static Monitor of(Table reference, Comparison options) {
    return new Monitor(MonitorState.of(reference, options.options()));
  }

  /**
   * {@return a monitor of a sample, whose columns are matched by position} Its distances use {@link
   * ScoreSettings#standard}. If the reference has several columns, they use at most 5,000 of its
   * rows, chosen at random.
   */
  public static Monitor of(Sample reference) {
    int mostRows = reference.dimension() == 1 ? Integer.MAX_VALUE : WholeRows.MOST_EXACT_ROWS;
    return of(reference, ScaledReference.of(reference, ScoreSettings.standard(), mostRows));
  }

  /** {@return a monitor of a sample, whose distances use these settings and all its rows} */
  public static Monitor of(Sample reference, ScoreSettings settings) {
    return of(reference, ScaledReference.of(reference, settings, Integer.MAX_VALUE));
  }

  private static Monitor of(Sample reference, ScaledReference scaled) {
    return new Monitor(MonitorState.of(reference, scaled));
  }

  /**
   * Learns how much the reference's own periods differ from each other, which is usually more than
   * independent rows would. A change in a column must then also exceed that column's usual
   * variation. This compares up to 100 periods with the rest of the reference. The values of the
   * time column are no longer compared.
   *
   * @param periods windows as long as those that will be scored
   * @return the calibrated monitor
   * @throws IllegalArgumentException if the reference cannot be {@linkplain Windowing#cut cut} into
   *     such periods, or has fewer than {@link #FEWEST_PERIODS} of them
   */
  public Monitor calibrated(Windowing periods) {
    FittedReference reference = state.reference();
    Table table = reference.table();
    List<int[]> rows = Calibrator.periodsOf(table, periods);
    FittedReference timed =
        periods
            .timeColumn()
            .map(name -> reference.withTime(Names.require(table.names(), name)))
            .orElse(reference);
    Calibration calibration = Calibrator.of(timed, rows, state.options());
    return new Monitor(new MonitorState(timed, state.options(), calibration, state.scaled()));
  }

  /**
   * {@return a copy with a new reference, and the same options and calibration} It is a monitor of
   * a table, so it has no {@link #settings}.
   *
   * @throws IllegalArgumentException unless the new reference has rows, and the same column names
   *     in the same order
   */
  public Monitor withReference(Table newReference) {
    if (!newReference.names().equals(reference().names())) {
      throw new IllegalArgumentException(
          "the new reference has the columns %s, not %s"
              .formatted(Names.brief(newReference.names()), Names.brief(reference().names())));
    }
    return with(state.reference().withTable(newReference));
  }

  /**
   * {@return a copy that also ignores these columns of the reference} It is a monitor of a table,
   * so it has no {@link #settings}.
   *
   * @throws IllegalArgumentException if the reference lacks one of them, or none would be left
   */
  public Monitor excluding(String... names) {
    return with(state.reference().excluding(List.of(names)));
  }

  private Monitor with(FittedReference reference) {
    return new Monitor(new MonitorState(reference, state.options(), state.calibration(), null));
  }

  /**
   * {@return a copy that runs on a device}
   *
   * @throws IllegalArgumentException if the device is a GPU
   */
  public Monitor on(Device device) {
    return new Monitor(state.on(device));
  }

  /**
   * Scores a window, whose columns are matched to the reference's by name.
   *
   * @return the score, which is undecided if the window has too few rows
   * @throws IllegalArgumentException if a name is ambiguous, or a table without names has another
   *     width
   */
  public WindowScore score(Table window) {
    return score(window, () -> NumericPart.ofAll(window).toSample());
  }

  /**
   * {@return the score of a window whose columns are in the reference's order and units}
   *
   * @throws IllegalArgumentException if it has another number of columns
   */
  public WindowScore score(Sample window) {
    ScaledReference scaled = state.scaled();
    if (scaled != null) {
      Internals.rowsOf(new SamplePair(scaled.scaledRows(), window)).checked();
    }
    // A borrowed buffer may have changed by the time that the distance is asked for.
    Sample copy = window.withRows(window.toArray());
    return score(MonitorState.tableOf(copy), () -> copy);
  }

  private WindowScore score(Table window, Supplier<Sample> numbers) {
    ComparisonOptions options = state.options();
    DriftReport report =
        new Analysis(
                new Alignment(state.reference(), window),
                List.of(),
                options,
                noise -> state.calibration().forNoise(noise, options.level()))
            .report();
    ScaledReference scaled = state.scaled();
    if (scaled == null) {
      return new WindowScore(
          report, report.wholeRows()::exactDistance, () -> report.curve().elbow());
    }
    Supplier<Sample> rows = () -> scaled.scale().apply(numbers.get());
    return new WindowScore(
        report,
        () ->
            (options.run().device().isClosed() ? prepare() : prepared.get())
                .solve(rows.get())
                .rescaledDistance(),
        () ->
            WholeRows.curveOf(
                    new SamplePair(scaled.scaledRows(), rows.get()), options.run().afterwards())
                .elbow());
  }

  private Prepared<?> prepare() {
    Device device = Internals.deviceOf(state.options().run().afterwards());
    return settings().distance().on(device).prepare(scaled().scaledRows());
  }

  /**
   * Scores many windows on all the device's threads.
   *
   * @return each window's score in their order, or what {@link #score(Table)} would have thrown
   */
  public List<Outcome<WindowScore>> scoreAll(List<Table> windows) {
    List<Table> tables = List.copyOf(windows);
    List<Outcome<WindowScore>> scores = new ArrayList<>(Collections.nCopies(tables.size(), null));
    state.options().run().forEach(tables.size(), i -> scores.set(i, outcomeOf(tables.get(i))));
    return Collections.unmodifiableList(scores);
  }

  private Outcome<WindowScore> outcomeOf(Table window) {
    try {
      return Outcome.of(score(window));
    } catch (IllegalArgumentException | BarrowException e) {
      return Outcome.failed(e);
    }
  }

  /**
   * Starts a stream that takes rows one at a time, and passes each scored window to a listener.
   *
   * @return the stream, which the caller must close
   * @throws IllegalArgumentException if the reference lacks the windows' time column
   */
  public WindowStream stream(Windowing windows, Consumer<? super ScoredWindow> listener) {
    return WindowStream.start(this, windows, listener, state.options().run().fork(-6).random(0));
  }

  /**
   * {@return the reference's rows} A saved monitor has no cells in the columns that it leaves out.
   */
  public Table reference() {
    return state.reference().table();
  }

  /** {@return the names of the columns that take part, in the reference's order} */
  public List<String> columns() {
    return state.reference().columns().stream().map(column -> column.given().name()).toList();
  }

  /** {@return the columns that were {@linkplain Comparison#withCategorical declared} categories} */
  public List<String> categorical() {
    return state.options().choice().categorical().stream()
        .map(name -> reference().column(name).name())
        .toList();
  }

  /** {@return the number of periods that it was {@linkplain #calibrated calibrated} on, or 0} */
  public int periods() {
    return state.calibration().periods();
  }

  /** {@return the number of columns in the reference} */
  public int dimension() {
    return state.scaled() == null ? reference().width() : scaled().scaledRows().dimension();
  }

  /**
   * {@return the settings of {@link WindowScore#distance}}
   *
   * @throws IllegalStateException if the reference was given as a table
   */
  public ScoreSettings settings() {
    return scaled().settings();
  }

  private ScaledReference scaled() {
    ScaledReference scaled = state.scaled();
    if (scaled == null) {
      throw new IllegalStateException("only a monitor of a sample has score settings");
    }
    return scaled;
  }

  /**
   * Writes the reference's rows, its schema, the options and the calibration to a file, atomically.
   *
   * @throws IOException if the file cannot be written, in which case an existing file stays as it
   *     was
   * @throws InsufficientMemoryException if the file would exceed 2 GiB
   */
  public void save(Path file) throws IOException {
    AtomicFile.write(file, draft -> Files.write(draft, toBytes()));
  }

  /**
   * {@return the bytes that {@link #save} writes}
   *
   * @throws InsufficientMemoryException if they would exceed 2 GiB
   */
  public byte[] toBytes() {
    return state.toBytes();
  }

  /**
   * {@return the monitor that {@link #save} wrote, in this or any earlier version}
   *
   * @throws IOException if the file cannot be read, is damaged, or comes from a later version
   */
  public static Monitor load(Path file) throws IOException {
    try {
      return fromBytes(MonitorState.readFile(file), Device.cpu());
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  /**
   * {@return the monitor that {@link #toBytes} gave, on a CPU device}
   *
   * @throws IllegalArgumentException if the bytes are damaged, or come from a later version
   */
  public static Monitor fromBytes(byte[] bytes, Device device) {
    return new Monitor(MonitorState.parse(bytes).on(device));
  }

  /**
   * {@return whether a path is a regular file that starts as a saved monitor does}
   *
   * @throws IOException if it is one that cannot be read
   */
  public static boolean isSavedIn(Path file) throws IOException {
    return Files.isRegularFile(file) && MonitorState.isStoredIn(file);
  }
}
