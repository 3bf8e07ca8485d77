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
 * Reads tables with options. {@link TableFiles#reader} gives one with the defaults. A reader is
 * immutable and safe to share between threads. An option finds a column as {@link Names#find} does,
 * by its name or by its number from 1 in the file.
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

  /**
   * {@return a copy that reads only these columns, in this order} By default, or if none is named,
   * it reads all.
   */
  public TableReader withColumns(String... names) {
    return with(copy -> copy.columns = List.of(names));
  }

  /** {@return a copy that skips these columns} */
  public TableReader withoutColumns(String... names) {
    return with(copy -> copy.excluded = List.of(names));
  }

  /**
   * {@return a copy that reads these columns as categories, exactly as they are written} So {@code
   * 007} and {@code 7} differ, and in a text file only an empty cell is missing.
   */
  public TableReader withCategories(String... names) {
    return with(copy -> copy.categories = List.of(names));
  }

  /**
   * {@return a copy that reads a column as the table's {@linkplain Table#weights weights}, and not
   * as one of its columns}
   */
  public TableReader withWeights(String column) {
    return with(copy -> copy.weights = Objects.requireNonNull(column));
  }

  /**
   * {@return a copy that reads a column, exactly as it is written, as the table's {@linkplain
   * Table#groups groups}}
   */
  public TableReader withGroups(String column) {
    return with(copy -> copy.groups = Objects.requireNonNull(column));
  }

  /**
   * {@return a copy that ignores a column that an option names and a file lacks} By default that is
   * an error. {@link Table#sourceNames} says which columns the file has. If it has none of the
   * chosen ones, all its columns are read.
   */
  public TableReader allowingAbsentColumns() {
    return with(copy -> copy.allowsAbsent = true);
  }

  /**
   * {@return a copy that is told whether text files have a row of column names} By default that is
   * detected.
   */
  public TableReader withHeader(boolean hasHeader) {
    return with(copy -> copy.header = hasHeader);
  }

  /**
   * {@return a copy with this decimal mark for text files} By default it is detected.
   *
   * @throws IllegalArgumentException unless the mark is a point or a comma
   */
  public TableReader withDecimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new IllegalArgumentException("the decimal mark must be '.' or ',', not '" + mark + "'");
    }
    return with(copy -> copy.decimalMark = mark);
  }

  /**
   * {@return a copy that reads on a device's threads} The default is {@link Device#cpu}, which is
   * also used in the place of a GPU.
   */
  public TableReader on(Device device) {
    return with(copy -> copy.device = device.isCpu() ? device : null);
  }

  /**
   * {@return a copy that reports the share of the bytes that it has read, where their number is
   * known}
   */
  public TableReader withProgress(ProgressListener progress) {
    return with(copy -> copy.progress = Objects.requireNonNull(progress));
  }

  /**
   * {@return the table in a file, or in a folder of Parquet parts}
   *
   * @throws InputException if it cannot be read, has no rows, is ambiguous, or lacks a column that
   *     an option names
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public Table read(Path file) {
    return read(TableSource.of(file));
  }

  /**
   * {@return the table in the rest of a stream, which the caller must close}
   *
   * @param name what messages call the stream
   * @throws InputException as {@link #read(Path)} does
   */
  public Table read(InputStream stream, String name) {
    return read(TableSource.of(stream, name));
  }

  /**
   * {@return the table in a file, a folder or a stream}
   *
   * @throws InputException as {@link #read(Path)} does
   */
  public Table read(TableSource source) {
    return readAll(List.of(source)).get(0);
  }

  /**
   * Reads two tables for comparison, and removes differences that come only from how the files were
   * written. Parquet strings are parsed by the rules for text if the other file is text. Yes and
   * no, or 1 and 0, become booleans if the other file spells them in another way.
   *
   * @return the reference and then the current table
   * @throws InputException for the first that cannot be read
   */
  public List<Table> readAlike(TableSource reference, TableSource current) {
    List<Table> tables = readAll(List.of(reference, current));
    return alike(tables.get(0), tables.get(1));
  }

  /**
   * Makes the changes of {@link #readAlike} to two tables that have already been read.
   *
   * @return the reference and then the current table. A column that needed no change is the same
   *     object as before.
   */
  public List<Table> alike(Table reference, Table current) {
    return new TablePair(reference, current).alike(options.categories);
  }

  /**
   * Reads several tables in parallel.
   *
   * @return the tables, in the order of their sources
   * @throws InputException for the first that cannot be read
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
