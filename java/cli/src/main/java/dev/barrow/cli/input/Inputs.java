package dev.barrow.cli.input;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a command works with. The files are read when a sample is first asked for, so that bad
 * options are refused before that. Side 0 is X, and side 1 is Y.
 */
public final class Inputs {
  private final Supplier<List<Table>> reader;
  private final Device device;
  private final ProgressListener progress;
  private final long seed;
  private List<Table> tables = List.of();
  private boolean isSideBySide;
  private final Sample[] samples = new Sample[2];

  /** The file's row behind each of a sample's. */
  private final int[][] rows = new int[2][];

  public Inputs(Supplier<List<Table>> reader, Device device, ProgressListener progress, long seed) {
    this.reader = reader;
    this.device = device;
    this.progress = progress;
    this.seed = seed;
  }

  /** Takes the files for different columns of the same rows. A row must be complete in both. */
  public Inputs sideBySide() {
    isSideBySide = true;
    return this;
  }

  public Table table(int side) {
    if (tables.isEmpty()) {
      tables = reader.get();
    }
    return tables.get(side);
  }

  public Sample first() {
    return sample(0);
  }

  public Sample second() {
    return sample(1);
  }

  /** Unless the files lie side by side, Y's columns are in the order of X's. */
  public Sample sample(int side) {
    if (samples[side] == null) {
      rows[side] =
          isSideBySide ? table(side).completeBeside(table(1 - side)) : table(side).completeRows();
      samples[side] = table(side).sampleLike(table(isSideBySide ? side : 0), rows[side]);
    }
    return samples[side];
  }

  /** Users count a file's rows from 1, with those that lack a value. */
  public int rowNumber(int side, int sampleRow) {
    return rows[side][sampleRow] + 1;
  }

  public int[] rowNumbers(int side, int[] sampleRows) {
    return Arrays.stream(sampleRows).map(row -> rowNumber(side, row)).toArray();
  }

  public List<String> columns() {
    return table(0).names();
  }

  public Device device() {
    return device;
  }

  public ProgressListener progress() {
    return progress;
  }

  public long seed() {
    return seed;
  }
}
