package dev.barrow.io;

import dev.barrow.table.Table;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads tables from delimited text such as CSV, from NumPy arrays and from Parquet, any of which
 * may be gzipped. The format is detected from a file's content, and not from its name.
 *
 * <pre>{@code
 * Table loans = TableFiles.read(Path.of("loans.csv"));
 * Table some = TableFiles.reader().withColumns("amount", "grade").read(Path.of("loans.parquet"));
 * }</pre>
 */
public final class TableFiles {
  private TableFiles() {}

  /**
   * {@return the table in a file, or in a folder of Parquet parts, with all its columns}
   *
   * @throws InputException if it cannot be read, has no rows, or is ambiguous
   */
  public static Table read(Path file) {
    return reader().read(file);
  }

  /**
   * {@return a reference and a current table, read for comparison as by {@link
   * TableReader#readAlike}}
   *
   * @throws InputException if either cannot be read, has no rows, or is ambiguous
   */
  public static List<Table> readAlike(Path reference, Path current) {
    return reader().readAlike(TableSource.of(reference), TableSource.of(current));
  }

  /** {@return a reader with the default options, which its methods can change} */
  public static TableReader reader() {
    return TableReader.STANDARD;
  }
}
