package dev.barrow.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowingTest {
  private static List<String> cut(Windowing windowing, @Nullable String... times) {
    return windowing.timedBy("t").cut(Table.of(CategoryColumn.of("t", times))).stream()
        .map(window -> window.name() + Arrays.toString(window.rows()))
        .toList();
  }

  @Test
  void periodsFollowTheCalendarWhateverTheOrderOfTheRows() {
    String[] times = {
      "2024-03-04", "1969-12-31T23:59:59Z", null, "2024-03-03 23:30", "2024-03-01T00:30+01:00"
    };
    assertThat(cut(Windowing.every(ChronoUnit.WEEKS), times))
        .containsExactly("1969-12-29[1]", "2024-02-26[3, 4]", "2024-03-04[0]", "[2]");
    assertThat(cut(Windowing.every(ChronoUnit.MONTHS), times))
        .containsExactly("1969-12[1]", "2024-02[4]", "2024-03[0, 3]", "[2]");
    assertThat(cut(Windowing.ofRows(3), times))
        .containsExactly("rows 1-3[1, 4, 3]", "rows 4-4[0]", "[2]");
  }

  @Test
  void slidingWindowsOverlap() {
    Windowing twoDays = Windowing.every(Duration.ofDays(2)).slidingBy(Duration.ofDays(1));
    assertThat(cut(twoDays, "2024-01-01", "2024-01-02", "2024-01-03", "2024-01-09"))
        .containsExactly("2024-01-01[0, 1]", "2024-01-02[1, 2]", "2024-01-03[2]", "2024-01-08[3]");
  }

  @ParameterizedTest
  @CsvSource({
    "2024/2/1, 2024-02-01T00:00:00Z",
    "2024-02, 2024-02-01T00:00:00Z",
    "2024/02, 2024-02-01T00:00:00Z",
    "2024.02.29 7:05:01.5, 2024-02-29T07:05:01.500Z",
    "2024-02-29 07:05 -0130, 2024-02-29T08:35:00Z",
    "2024-02-29 07:05:00 UTC, 2024-02-29T07:05:00Z",
    "2024.083333, 2024-02-01T00:00:00Z",
    "20240229, 2024-02-29T00:00:00Z",
    "45351.5, 2024-02-29T12:00:00Z",
    "1709208000, 2024-02-29T12:00:00Z",
    "1709208000250, 2024-02-29T12:00:00.250Z",
    "1709208000000000000, 2024-02-29T12:00:00Z"
  })
  void readsATime(String cell, Instant time) {
    assertThat(Table.of(CategoryColumn.of("t", cell)).times("t").get(0)).contains(time);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"01/02/2024", "01/02/24", "2023-02-29", "20230229", "17", "2024.1", "soon"})
  void refusesWhatCouldBeAnotherTimeOrNone(String cell) {
    assertThatThrownBy(() -> cut(Windowing.ofRows(1), "2024-01-01", cell))
        .hasMessageStartingWith("row 2, column 't': '" + cell + "' is not a time");
  }

  @Test
  void refusesWindowsThatCannotBeCut() {
    assertThatThrownBy(() -> Windowing.ofRows(0)).hasMessageContaining("at least 1");
    assertThatThrownBy(() -> Windowing.ofRows(100).slidingBy(30))
        .hasMessageContaining("whole steps");
    assertThatThrownBy(() -> Windowing.every(Duration.ZERO)).hasMessageContaining("PT0S");
    assertThatThrownBy(() -> Windowing.every(ChronoUnit.MONTHS).slidingBy(Duration.ofDays(1)))
        .hasMessageContaining("one length");
    assertThatThrownBy(() -> Windowing.every(ChronoUnit.DAYS).cut(new Loans(1, 5).table()))
        .hasMessageContaining("timedBy");
  }
}
