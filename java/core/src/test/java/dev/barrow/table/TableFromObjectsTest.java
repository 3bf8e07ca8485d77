package dev.barrow.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableFromObjectsTest {
  private enum Grade {
    A,
    B
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Loan(
      long key,
      float rate,
      Optional<Grade> grade,
      Boolean late,
      LocalDate day,
      Duration delay,
      OptionalInt children,
      float[] embedding) {}

  private record Other(int key) {}

  static List<String> row(Table table, int row) {
    return table.columns().stream().map(column -> column.text(row)).toList();
  }

  private static List<String> types(Table table) {
    return table.columns().stream()
        .map(column -> column.getClass().getSimpleName().replace("Column", ""))
        .toList();
  }

  @Test
  void privateRecordsBecomeTypedColumns() {
    Table table =
        Table.ofRecords(
            List.of(
                new Loan(
                    9007199254740993L,
                    0.1f,
                    Optional.of(Grade.B),
                    true,
                    LocalDate.of(2024, 2, 29),
                    Duration.ofMillis(-1500),
                    OptionalInt.of(2),
                    new float[] {0.1f, 2}),
                new Loan(
                    2, Float.NaN, Optional.empty(), null, null, null, OptionalInt.empty(), null)));
    assertThat(table.names())
        .containsExactly("key", "rate", "grade", "late", "day", "delay", "children", "embedding");
    assertThat(types(table))
        .containsExactly(
            "Number", "Number", "Category", "Boolean", "Time", "Number", "Number", "Vector");
    assertThat(row(table, 0))
        .containsExactly(
            "9007199254740993", "0.1", "B", "true", "2024-02-29", "-1.5", "2", "[0.1, 2]");
    assertThat(row(table, 1)).containsExactly("2", "", "", "", "", "", "", "");
  }

  @Test
  void recordsMustBeOfOneClass() {
    record Local(Grade grade) {}
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Table.ofRecords(List.of(new Other(1), new Local(Grade.A))))
        .withMessageContaining("several classes");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Table.ofRecords(List.<Other>of()))
        .withMessageContaining("no records");
  }

  @Test
  void mapsMayLackKeysAndAWordAmongNumbersIsInvalid() {
    Table table =
        Table.ofMaps(
            List.of(
                Map.of("a", 1),
                Map.of("b", List.of(1, 2.5)),
                Map.of("a", 2.5),
                Map.of("a", "oops")));
    assertThat(table.names()).containsExactly("a", "b");
    assertThat(IntStream.range(0, 4).mapToObj(table.column("a")::text))
        .containsExactly("1", "", "2.5", "oops");
    assertThat(table.column("a").asNumbers().invalidRows()).containsExactly(3);
    assertThat(table.column("b").text(1)).isEqualTo("[1, 2.5]");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> Table.ofMaps(List.of(Map.of("v", List.of(1)), Map.of("v", List.of(1, 2)))))
        .withMessageContaining("'v'");
  }

  @Test
  void aQueryKeepsItsLabelsTypesAndNulls() throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
        Statement sql = database.createStatement()) {
      sql.execute(
          """
          create table t (k bigint, price decimal(9, 2), site varchar, memo clob, ok boolean,
            d date, ts timestamp, tz timestamp with time zone, v double precision array);
          insert into t values (9007199254740993, 12.25, 'north', 'long', false, '2024-03-31',
            '2024-03-31 02:30:00.5', '2024-03-31 02:30:00+02', array[1.5, 2]);
          insert into t (k) values (2)
          """);
      try (ResultSet rows =
          sql.executeQuery("select k as \"Key\", price, site, memo, ok, d, ts, tz, v from t")) {
        Table table = Table.of(rows);
        assertThat(table.names()).startsWith("Key", "PRICE");
        assertThat(types(table))
            .containsExactly(
                "Number",
                "Number",
                "Category",
                "Category",
                "Boolean",
                "Time",
                "Time",
                "Time",
                "Vector");
        assertThat(row(table, 0))
            .containsExactly(
                "9007199254740993",
                "12.25",
                "north",
                "long",
                "false",
                "2024-03-31",
                "2024-03-31T02:30:00.500Z",
                "2024-03-31T00:30:00Z",
                "[1.5, 2]");
        assertThat(row(table, 1)).containsExactly("2", "", "", "", "", "", "", "", "");
      }
    }
  }
}
