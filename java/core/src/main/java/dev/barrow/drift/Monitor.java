package dev.barrow.drift;

import dev.barrow.AtomicFile;
import dev.barrow.ColumnScale;
import dev.barrow.Device;
import dev.barrow.Prepared;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.access.Internals;
import dev.barrow.internal.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A reference that is ready to score windows, from any number of threads. Its scale and settings
 * are fixed, so scores can be compared with each other.
 *
 * <pre>{@code
 * Monitor monitor = Monitor.of(reference);
 * WindowScore score = monitor.score(window);
 * }</pre>
 */
public final class Monitor {
  private final StoredReference stored;
  private final Device device;
  private final Prepared<?> prepared;

  private Monitor(StoredReference stored, Device device) {
    this.stored = stored;
    Internals.opened(device).requireCpu("a monitor");
    this.device = device;
    this.prepared = stored.settings().distance().on(device).prepare(stored.scaledRows());
  }

  /** Prepares a reference with {@link ScoreSettings#suiting}. */
  public static Monitor of(Sample reference) {
    return of(reference, ScoreSettings.suiting(reference));
  }

  /** Prepares a reference, and fits the columns' robust scale on it. */
  public static Monitor of(Sample reference, ScoreSettings settings) {
    ColumnScale scale = ColumnScale.of(reference);
    return new Monitor(new StoredReference(settings, scale, scale.apply(reference)), Device.cpu());
  }

  /**
   * Reads what {@link #save} wrote, in this or any earlier version.
   *
   * @throws IOException also if the file is damaged, or comes from a later version
   */
  public static Monitor load(Path file) throws IOException {
    try {
      return fromBytes(StoredReference.readFile(file), Device.cpu());
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  /** Reads what {@link #toBytes} gave, and prepares it on a CPU device. */
  public static Monitor fromBytes(byte[] bytes, Device device) {
    return new Monitor(StoredReference.parse(bytes), device);
  }

  /** Writes the reference, its scale and the settings. The file appears whole or not at all. */
  public void save(Path file) throws IOException {
    AtomicFile.write(file, draft -> Files.write(draft, toBytes()));
  }

  /** Returns what {@link #save} writes. */
  public byte[] toBytes() {
    return stored.toBytes();
  }

  /** Returns this monitor on another CPU device. */
  public Monitor on(Device other) {
    return new Monitor(stored, other);
  }

  /** Returns the settings of every score. */
  public ScoreSettings settings() {
    return stored.settings();
  }

  /** Returns the number of columns. */
  public int dimension() {
    return stored.scaledRows().dimension();
  }

  /** Scores a window whose columns are in the reference's order and units. */
  public WindowScore score(Sample window) {
    Internals.rowsOf(new SamplePair(stored.scaledRows(), window)).checked();
    Sample scaled = stored.scale().apply(window);
    Run run = Internals.runOn(device).withSeed(settings().seed());
    return new WindowScore(
        prepared.solve(scaled).rescaledDistance(),
        WholeRows.curveOf(new SamplePair(stored.scaledRows(), scaled), run).elbow());
  }
}
