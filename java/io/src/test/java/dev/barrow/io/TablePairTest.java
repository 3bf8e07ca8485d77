package dev.barrow.io;

import static dev.barrow.io.Tables.cells;
import static dev.barrow.io.Tables.read;
import static dev.barrow.io.Tables.shown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.table.CategoryColumn;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablePairTest {
  private static final TableReader NAMED = TableFiles.reader().withHeader(true);

  /** Returns the reference and the current table, and checks that their order does not matter. */
  private static List<String> alike(Table x, Table y) {
    List<String> both = new TablePair(x, y).alike(List.of()).stream().map(Tables::shown).toList();
    assertThat(new TablePair(y, x).alike(List.of()).stream().map(Tables::shown))
        .containsExactly(both.get(1), both.get(0));
    return both;
  }

  @Test
  void typedStringsAreReadAsTheOtherFilesText() {
    Table strings =
        Table.of(
            CategoryColumn.of("region", "NA", "EU ", "None"),
            CategoryColumn.of("zip", "00501", "10001", null),
            CategoryColumn.of("rate", "12%", "7%", "-"));
    Table text = read("region,zip,rate\nNA,00501,12%\n\"EU \",10001,7%\nNone,,-\n");
    assertThat(alike(strings, text))
        .containsOnly("region:C[, EU, None] zip:N[501, 10001, ] rate:N[12, 7, ]");
    assertThat(alike(strings, strings)).containsOnly(shown(strings));
  }

  @Test
  void durationsAreSecondsAgainstNumbers() {
    Table text =
        read(NAMED, "d\n0 days 00:44:02.5\n-1 days +23:00:00\n2 days\n100:00:00\n-00:00:30\n");
    Table seconds = Table.of(NumberColumn.of("d", 2642.5, -3600, 172_800, 360_000, -30));
    assertThat(alike(text, seconds)).containsOnly(shown(seconds));
  }

  @Test
  void codesMatchWhereOneFileHasOnlyDigits() {
    assertThat(alike(read(NAMED, "c\n007\nA1\nB2\n"), read(NAMED, "c\n007\n008\n")))
        .containsExactly("c:C[7, A1, B2]", "c:N[7, 8]");
  }

  @ParameterizedTest
  @CsvSource({"yes,no", "Y,N", "t,f", "1,0", "1.0,0.0"})
  void truthValuesMatchInAnySpelling(String yes, String no) {
    Table x = read(NAMED, "ok\nTrue\nFalse\nNA\n");
    Table y = read(NAMED, "ok\n%s\nNA\n%s\n".formatted(no, yes));
    assertThat(alike(x, y)).containsExactly("ok:B[true, false, ]", "ok:B[false, , true]");
    assertThat(new TablePair(x, y).alike(List.of()).get(1).notes())
        .singleElement()
        .asString()
        .contains("for the reference's false/true");
    assertThat(alike(y, y)).containsOnly(shown(y));
  }

  @Test
  void otherWordsAreNoTruthValues() {
    assertThat(alike(read(NAMED, "a\ntrue\nfalse\n"), read(NAMED, "a\nyes\nno\nmaybe\n")))
        .containsExactly("a:B[true, false]", "a:C[yes, no, maybe]");
  }

  @Test
  void groupsKeepTheirDigitsButNotTheirWritersHabits() {
    TableReader reader = NAMED.withGroups("g");
    Table x = read(reader, "g,v\ntrue,1\n75,1\n2024-01-31,1\n007,1\n1.1,1\n2,1\n2.0,1\n");
    Table y = read(reader, "g,v\nTrue,1\n75.0,1\n2024-01-31 00:00:00,1\n7,1\n1.10,1\n2.0,1\n");
    assertThat(cells(new TablePair(x, y).alike(List.of()).get(1).groups().orElseThrow()))
        .containsExactly("true", "75", "2024-01-31", "7", "1.10", "2.0");
  }
}
