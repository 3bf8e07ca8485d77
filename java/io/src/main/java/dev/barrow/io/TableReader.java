package dev.barrow.io;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads tables with some options. A reader is immutable and safe to share between threads. An
 * option finds a column as {@link Names#find} does, so by its name or its number in the file.
 */
public final class TableReader {
  static final TableReader STANDARD = new TableReader(new ReadOptions());

  private final ReadOptions options;

  private TableReader(ReadOptions options) {
    this.options = options;
  }

  private TableReader with(Consumer<ReadOptions> change) {
    ReadOptions copy = options.copy();
    change.accept(copy);
    return new TableReader(copy);
  }

  /** Reads only these columns, in this order. The default, as for none, is all. */
  public TableReader withColumns(String... names) {
    return with(copy -> copy.columns = List.of(names));
  }

  /** Skips these columns. */
  public TableReader withoutColumns(String... names) {
    return with(copy -> copy.excluded = List.of(names));
  }

  /**
   * Reads these columns as categories, verbatim: {@code 007} and {@code 7} differ, and in a text
   * file only an empty cell is missing.
   */
  public TableReader withCategories(String... names) {
    return with(copy -> copy.categories = List.of(names));
  }

  /** Reads a column as the table's {@linkplain Table#weights weights}, beside the others. */
  public TableReader withWeights(String column) {
    return with(copy -> copy.weights = Objects.requireNonNull(column));
  }

  /** Reads a column verbatim as the table's {@linkplain Table#groups groups}, beside the others. */
  public TableReader withGroups(String column) {
    return with(copy -> copy.groups = Objects.requireNonNull(column));
  }

  /**
   * Passes over a column that an option names and a file lacks, which by default is an error.
   * {@link Table#sourceNames} tells what the file has. A file that has none of the chosen columns
   * is read whole.
   */
  public TableReader allowingAbsentColumns() {
    return with(copy -> copy.allowsAbsent = true);
  }

  /** Says whether text files have a row of names. By default that is detected. */
  public TableReader withHeader(boolean hasHeader) {
    return with(copy -> copy.header = hasHeader);
  }

  /**
   * Sets the decimal mark of text files. By default it is detected.
   *
   * @throws IllegalArgumentException unless it is a point or a comma
   */
  public TableReader withDecimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new IllegalArgumentException("the decimal mark must be '.' or ',', not '" + mark + "'");
    }
    return with(copy -> copy.decimalMark = mark);
  }

  /**
   * Reads on this device's threads. The default, and the stand-in for a GPU, is {@link Device#cpu}.
   */
  public TableReader on(Device device) {
    return with(copy -> copy.device = device.isCpu() ? device : null);
  }

  /** Reports the share of the bytes that has been read, as far as their number is known. */
  public TableReader withProgress(ProgressListener progress) {
    return with(copy -> copy.progress = Objects.requireNonNull(progress));
  }

  /**
   * Reads a file, or a folder of Parquet parts.
   *
   * @throws InputException if it cannot be read, has no rows, or could be read in two ways
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public Table read(Path file) {
    return read(TableSource.of(file));
  }

  /** Like {@link #read(Path)}, for the rest of a stream, which the caller closes. */
  public Table read(InputStream stream, String name) {
    return read(TableSource.of(stream, name));
  }

  /** Like {@link #read(Path)}. */
  public Table read(TableSource source) {
    return readAll(List.of(source)).get(0);
  }

  /**
   * Reads two tables to be compared, and returns them in this order. What differs only in how the
   * files were written is made alike: Parquet's strings are read as the other file's text is, and
   * yes and no, or 1 and 0, are booleans if the other file spells them in another way.
   *
   * @throws InputException of the first that cannot be read
   */
  public List<Table> readAlike(TableSource reference, TableSource current) {
    List<Table> tables = readAll(List.of(reference, current));
    return alike(tables.get(0), tables.get(1));
  }

  /**
   * Like {@link #readAlike}, for two tables that have already been read.
   *
   * @return the reference and the current table, in which a column that needed no change is the
   *     same object as before
   */
  public List<Table> alike(Table reference, Table current) {
    return new TablePair(reference, current).alike(options.categories);
  }

  /**
   * Reads several tables at once, and returns them in the same order.
   *
   * @throws InputException of the first that cannot be read
   */
  public List<Table> readAll(List<TableSource> sources) {
    Device device = options.device != null ? options.device : Device.cpu();
    ReadProgress progress =
        new ReadProgress(options.progress, sources.stream().mapToLong(TableSource::size).sum());
    // The calling thread starts on the largest, since only the other threads move on to help.
    List<Integer> order =
        IntStream.range(0, sources.size())
            .boxed()
            .sorted(Comparator.comparingLong(place -> -sources.get(place).size()))
            .toList();
    Table[] tables = new Table[sources.size()];
    @Nullable InputException[] failures = new InputException[sources.size()];
    device.forEach(
        sources.size(),
        turn -> {
          int place = order.get(turn);
          TableSource source = sources.get(place);
          try {
            tables[place] =
                Formats.read(source, new Reading(source.name(), options, device, progress));
          } catch (InputException e) {
            failures[place] = e;
          }
        });
    for (InputException failure : failures) {
      if (failure != null) {
        throw failure;
      }
    }
    options.progress.advancedTo(1);
    return List.of(tables);
  }
}
