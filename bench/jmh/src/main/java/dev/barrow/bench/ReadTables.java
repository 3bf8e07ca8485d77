package dev.barrow.bench;

import dev.barrow.io.TableFiles;
import dev.barrow.io.TableSource;
import dev.barrow.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads some files at once, and prints their number of rows for bench/peers/tables.py. */
public final class ReadTables {
  private ReadTables() {}

  public static void main(String[] files) {
    List<Table> tables =
        TableFiles.reader().readAll(Stream.of(files).map(Path::of).map(TableSource::of).toList());
    System.out.println(tables.stream().mapToLong(Table::size).sum());
  }
}
