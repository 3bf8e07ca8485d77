package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.table.Names;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One file of a Parquet table.
 *
 * @param name its path within a folder of parts, or ""
 * @param partition the values that the folders above it give all its rows, as in {@code day=7}
 */
record ParquetPart(Path file, String name, Map<String, String> partition) {
  private static final String MISSING_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  static List<ParquetPart> only(Path file) {
    return List.of(new ParquetPart(file, "", Map.of()));
  }

  /** Lists a folder as Spark, Hive and Arrow write it, in the order of the names. */
  static List<ParquetPart> allIn(Path folder, Reading reading) throws IOException {
    List<ParquetPart> parts = new ArrayList<>();
    new ParquetPart(folder, "", Map.of()).addParts(parts, reading);
    if (parts.isEmpty()) {
      throw reading.refusal("this folder holds no Parquet files");
    }
    return parts;
  }

  private void addParts(List<ParquetPart> parts, Reading reading) throws IOException {
    List<Path> entries;
    try (Stream<Path> listing = Files.list(file)) {
      entries = listing.sorted().toList();
    }
    for (Path entry : entries) {
      String own = String.valueOf(entry.getFileName());
      String path = name.isEmpty() ? own : name + "/" + own;
      int equals = own.indexOf('=');
      // These hold a log that says which of the files are current.
      if (own.equals("_delta_log") || own.equals(".hoodie")) {
        throw reading.refusal(
            "this is a Delta or Hudi table, which keeps old files; export it as Parquet");
      }
      if (own.startsWith(".") || (own.startsWith("_") && equals < 0)) {
        continue;
      }
      if (Files.isDirectory(entry) && equals > 0) {
        Map<String, String> values = new LinkedHashMap<>(partition);
        String value = own.substring(equals + 1);
        values.put(
            unescaped(own.substring(0, equals)),
            value.equals(MISSING_PARTITION) ? "" : unescaped(value));
        new ParquetPart(entry, path, values).addParts(parts, reading);
      } else if (!Files.isRegularFile(entry)) {
        throw reading.refusal(
            "'"
                + Names.printable(path)
                + "' is neither a Parquet file nor a folder named like key=value");
      } else if (Files.size(entry) > 0) {
        parts.add(new ParquetPart(entry, path, partition));
      }
    }
  }

  private static String unescaped(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
