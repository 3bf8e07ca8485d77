package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.barrow.table.Column;
import dev.barrow.table.Table;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Shorthands for the readers' tests. */
final class Tables {
  private Tables() {}

  static Table read(String text) {
    return read(TableFiles.reader(), text);
  }

  static Table read(TableReader reader, String text) {
    return read(reader, text.getBytes(UTF_8));
  }

  static Table read(TableReader reader, byte[] bytes) {
    return reader.read(new ByteArrayInputStream(bytes), "file");
  }

  static List<String> cells(Column column) {
    return IntStream.range(0, column.size()).mapToObj(column::text).toList();
  }

  /** Shows each column as its name, the first letter of its class, and its cells: a:N[1, 2]. */
  static String shown(Table table) {
    return table.columns().stream()
        .map(column ->
            column.name() + ":" + column.getClass().getSimpleName().charAt(0) + cells(column))
        .collect(Collectors.joining(" "));
  }

  static void assertRefused(ThrowingCallable reading, String cause) {
    assertThatExceptionOfType(InputException.class)
        .isThrownBy(reading)
        .withMessageContaining(cause);
  }
}
