package dev.barrow.io;

import dev.barrow.table.Table;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads tables from delimited text, NumPy arrays and Parquet, gzipped or not. A file's content
 * decides its format, and its name does not.
 *
 * <pre>{@code
 * Table loans = TableFiles.read(Path.of("loans.csv"));
 * Table some = TableFiles.reader().withColumns("amount", "grade").read(Path.of("loans.parquet"));
 * }</pre>
 */
public final class TableFiles {
  private TableFiles() {}

  /**
   * Reads every column of a file, or of a folder of Parquet parts.
   *
   * @throws InputException if it cannot be read, or could be read in two ways
   */
  public static Table read(Path file) {
    return reader().read(file);
  }

  /** Reads a reference and a current table, as {@link TableReader#readAlike} does. */
  public static List<Table> readAlike(Path reference, Path current) {
    return reader().readAlike(TableSource.of(reference), TableSource.of(current));
  }

  /** Returns the reader with the default options. */
  public static TableReader reader() {
    return TableReader.STANDARD;
  }
}
