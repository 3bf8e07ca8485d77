package dev.barrow.cli;

import dev.barrow.io.InputException;
import dev.barrow.io.TableReader;
import dev.barrow.io.TableSource;
import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A file that is read once for its numbers, and again for the cells that are to be copied. */
final class RereadableFile {
  private final Supplier<TableSource> source;

  /** A pipe gives its bytes only once, so they are kept. */
  RereadableFile(String file) {
    Path path = Path.of(file);
    if (!file.equals("-") && (Files.isRegularFile(path) || Files.isDirectory(path))) {
      source = () -> TableSource.of(path);
      return;
    }
    try (InputStream in = file.equals("-") ? System.in : new FileInputStream(file)) {
      byte[] bytes = new BufferedInputStream(in).readAllBytes();
      source = () -> TableSource.of(new ByteArrayInputStream(bytes), file);
    } catch (IOException e) {
      throw new InputException(file, e);
    }
  }

  TableSource source() {
    return source.get();
  }

  /**
   * Reads every column of the file that {@code numbers} came from. Those that it does not use are
   * read exactly as written.
   */
  Table readWhole(NumericPart numbers, TableReader reader) {
    Table first = numbers.table();
    List<String> names = first.sourceNames();
    List<String> used = numbers.names();
    List<String> all =
        IntStream.range(0, names.size())
            .mapToObj(place ->
                Collections.frequency(names, names.get(place)) == 1
                    ? names.get(place)
                    : String.valueOf(place + 1))
            .toList();
    Table whole =
        reader
            .withColumns(all.toArray(String[]::new))
            .withoutColumns()
            .withCategories(
                all.stream()
                    .filter(name -> !used.contains(name) && !used.contains(name + "[1]"))
                    .toArray(String[]::new))
            .read(source());
    if (whole.size() != first.size()) {
      throw new InputException(source().name(), "it changed while it was being read");
    }
    return whole;
  }
}
