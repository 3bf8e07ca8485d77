package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import dev.barrow.io.InputException;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a command works with. The files are read when a sample is first asked for, so that bad
 * options are refused before that. Side 0 is X, and side 1 is Y.
 */
public final class Inputs {
  private final Supplier<List<Table>> reader;
  private final Function<List<Table>, List<NumericPart>> chooser;
  private final Device device;
  private final ProgressListener progress;
  private final long seed;
  private List<Table> tables = List.of();
  private List<NumericPart> numbers = List.of();
  private boolean isSideBySide;
  private final Sample[] samples = new Sample[2];

  /** The file's row behind each of a sample's. */
  private final int[][] rows = new int[2][];

  Inputs(
      Supplier<List<Table>> reader,
      Function<List<Table>, List<NumericPart>> chooser,
      Device device,
      ProgressListener progress,
      long seed) {
    this.reader = reader;
    this.chooser = chooser;
    this.device = device;
    this.progress = progress;
    this.seed = seed;
  }

  /** Takes the files for different columns of the same rows. A row must be complete in both. */
  public Inputs sideBySide() {
    isSideBySide = true;
    return this;
  }

  /** Returns all that was read of a file. */
  public Table table(int side) {
    if (tables.isEmpty()) {
      tables = reader.get();
    }
    return tables.get(side);
  }

  /** Returns the part of a file that makes its sample. The first call prints the notes. */
  public NumericPart numbers(int side) {
    if (numbers.isEmpty()) {
      table(side);
      numbers = chooser.apply(tables);
    }
    return numbers.get(side);
  }

  /**
   * Returns how many rows lack a value, for each file. It is empty if no numbers were asked for.
   */
  List<Integer> missingRows() {
    return numbers.stream().map(NumericPart::missingRows).toList();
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
      NumericPart own = numbers(side);
      rows[side] = isSideBySide ? completeInBoth() : own.completeRows();
      samples[side] = own.toSampleLike(isSideBySide ? own : numbers(0), rows[side]);
    }
    return samples[side];
  }

  private int[] completeInBoth() {
    if (table(0).size() != table(1).size()) {
      throw new InputException(
          table(0).source().orElseThrow(),
          "it has %d rows, but %s has %d, and the rows of the two files must pair up"
              .formatted(table(0).size(), table(1).source().orElseThrow(), table(1).size()));
    }
    return Arrays.stream(numbers(0).completeRows()).filter(numbers(1)::isComplete).toArray();
  }

  /** Users count a file's rows from 1, with those that lack a value. */
  public int rowNumber(int side, int sampleRow) {
    return rows[side][sampleRow] + 1;
  }

  public int[] rowNumbers(int side, int[] sampleRows) {
    return Arrays.stream(sampleRows).map(row -> rowNumber(side, row)).toArray();
  }

  public List<String> columns() {
    return numbers(0).names();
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
