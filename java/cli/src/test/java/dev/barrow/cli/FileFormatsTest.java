package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The input options, and what the commands make of a table. barrow-io tests the readers. */
class FileFormatsTest extends CommandTest {
  private Run againstClean(Path other, Object... options) throws IOException {
    return barrow(
        "distance", file("clean.csv", "a,b\n1.5,2\n-3,1004.25\n"), other, "--json", options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      value = {
        "a,b/1,2/3,x4/5,6 => line 3, column 'b': 'x4' is not a number",
        "a,b/1,oops/3,4/5,6 => line 2, column 'b': 'oops' is not a number",
        "a,b/1,/,2 => every row lacks a value",
        "a,b/1,2/3,1e999 => line 3, column 'b': Infinity is not a finite number",
        "a,b/1,2/3,4d => '4d' is not a number",
        "1,oops/3,4/5,6 => line 1 may be a header or a row of data",
        "a,c/1,2 => no numeric column matches 'b'",
        "a,b,b/1,2,3 => more than one column matches 'b'",
        "a,b/x,y => no column holds numbers"
      })
  void aFaultyOrAmbiguousTableIsRefusedWithItsCause(String lines, String cause) throws IOException {
    againstClean(file("y.csv", lines.replace('/', '\n'))).assertRefused("y.csv", cause);
  }

  @Test
  void optionsSettleWhatIsAmbiguous() throws IOException {
    Path years = file("years.csv", "site,2023,2024\nnorth,1,2\n");
    Path later = file("later.csv", "site,2024,2023\nnorth,5,1\n");
    assertThat(barrow("distance", years, later, "--header", "--json").number("distance"))
        .isEqualTo(3);
    Path commas = file("commas.csv", "a\n1,5\n2\n");
    Path four = file("four.csv", "a\n4\n");
    assertThat(barrow("distance", commas, four, "--decimal", ",", "--json").number("distance"))
        .isEqualTo(2.25);
  }

  @Test
  void columnsAreChosenOrExcluded() throws IOException {
    Path wider = file("y.csv", " B ,c,A\n2,7,1.5\n1004.25,8,-3\n");
    assertThat(againstClean(wider, "--columns", "a").number("distance")).isZero();
    assertThat(againstClean(wider, "--exclude", "c").number("distance")).isZero();
    againstClean(wider, "--exclude", "d").assertRefused("no file has a column 'd' for --exclude");
    againstClean(wider, "--columns", "a,c").assertRefused("clean.csv: there is no column 'c'");
  }

  @Test
  void anExactNameMatchesFirst() throws IOException {
    Run run =
        barrow("distance", file("x.csv", "t,T\n5,297\n"), file("y.csv", "T,t\n297,5\n"), "--json");
    assertThat(run.number("distance")).isZero();
  }

  @Test
  void aRowThatLacksAValueIsCountedOrRefused() throws IOException {
    Path gaps = file("y.csv", "a,b,empty\n1.5,2,\nNA,7,\n-3,1004.25,\n8,,\n");
    Run run = againstClean(gaps);
    assertThat(run.number("distance")).isZero();
    assertThat(run.number("missingY")).isEqualTo(2);
    assertThat(run.err()).contains("2 of 4 rows", "'empty' (no numbers)");
    againstClean(gaps, "--missing", "error", "--columns", "a,b")
        .assertRefused("line 3, column 'a': the value is missing");
  }

  @Test
  void aColumnThatStartsEmptyMayTurnOutToBeText() throws IOException {
    String start = "a,b,remark\n" + "1.5,2,\n-3,1004.25,\n".repeat(150) + "1.5,2,late\n-3,1004.25,";
    assertThat(againstClean(file("y.csv", start)).number("distance")).isZero();
    againstClean(file("y.csv", start + "5")).assertRefused("line 302, column 'remark': 'late'");
  }

  @Test
  void groupsAreNamedByTheirCells() throws IOException {
    Path table = file("x.csv", "k,v\n007,1\n7,1\n9007199254740993,1\n9007199254740992,1\n");
    assertThat(
            barrow("batch", table, "--by", "k").out().lines().map(line -> line.split("\"", -1)[3]))
        .containsExactly("007", "7", "9007199254740993", "9007199254740992");
  }

  /** PyArrow wrote the clean rows and one with a null, among columns of other types. */
  @Test
  void usesTheNumbersOfAParquetFile() throws IOException {
    Path file = Path.of("../io/src/test/resources/zstd.parquet");
    Run run = againstClean(file);
    assertThat(run.number("distance")).isZero();
    assertThat(run.number("missingY")).isEqualTo(1);
    assertThat(run.err()).contains("'day' (date)", "'site' (text)", "'ok' (true or false)");
    assertThat(barrow("fit", file, "--columns", "id", "--json").json().at("/mean/0").doubleValue())
        .isCloseTo(4_000_000_003.0 / 3, within(1e-3));
    assertThat(barrow("batch", file, "--by", "site").out()).contains("\"north\"", "\"south\"");
    barrow("fit", file, "--columns", "site").assertRefused("'site' does not hold numbers");
  }
}
