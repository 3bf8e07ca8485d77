package dev.barrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.drift.Comparison;
import dev.barrow.io.TableFiles;
import dev.barrow.report.ComparisonReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CompareCommandTest extends CommandTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("barrow.root"), "examples");

  private Path table(String name, String header, long seed, IntFunction<String> start)
      throws IOException {
    Random random = new Random(seed);
    return file(
        name,
        header
            + "\n"
            + IntStream.range(0, 100)
                .mapToObj(row -> start.apply(row) + "," + random.nextGaussian() + "\n")
                .collect(Collectors.joining()));
  }

  @Test
  void explainsTheRealExample() throws IOException {
    Object[] files = {EXAMPLES.resolve("penguins-2007.csv"), EXAMPLES.resolve("penguins-2008.csv")};
    Run run = barrow("compare", files);
    assertThat(run.status()).isZero();
    assertThat(run.out()).startsWith("Drift").contains("flipper_length_mm");
    assertThat(run.err()).isEmpty();
    assertThat(barrow("compare", files, "--fail-on-drift").status()).isEqualTo(3);
    assertThat(barrow("compare", files[0], files[0], "--fail-on-drift").status()).isZero();
  }

  @Test
  void rowNumbersCountTheRowsThatLackAValue() throws IOException {
    Path x = table("x.csv", "a,b", 1, row -> "" + row % 3);
    Path y = table("y.csv", "a,b", 2, row -> row == 2 ? "NA" : row == 49 ? "-9999" : "" + row % 3);
    JsonNode report = barrow("compare", x, y, "--json").json();
    assertThat(report.required("outliersY").toString()).isEqualTo("[50]");
    assertThat(report.required("outliersX")).isEmpty();
    assertThat(report.required("missingY").intValue()).isEqualTo(1);
    assertThat(report.required("pValue").doubleValue()).isGreaterThan(0.05);
    barrow("compare", x, y, "--missing", "error")
        .assertRefused("y.csv: line 4, column 'a': the value is missing");
    Path trimmed = folder.resolve("trimmed.csv");
    barrow("distance", x, y, "--eps-y", 0.01, "--trimmed", trimmed);
    assertThat(Files.readAllLines(trimmed).get(1)).startsWith("y,50,");
    assertThat(barrow("fit", y, "--eps", 0.011, "--json").json().required("trimmedRows").toString())
        .contains("50");
    assertThat(barrow("independence", x, y, "--replicates", 9, "--json").number("missingY"))
        .isEqualTo(1);
    assertThat(barrow("batch", x, y).number("missingY")).isEqualTo(1);
  }

  @Test
  void threeLinesOfJavaGiveTheSameBytes() throws IOException {
    Path x = table("x.csv", "site,a,b", 1, row -> "s" + row % 2 + "," + row % 7);
    Path y =
        table(
            "y.csv",
            "site,a,b",
            2,
            row -> "s" + row % 2 + "," + (row % 40 == 3 ? "inf" : row % 7 + 9 * (row % 2)));
    assertWrites(
        ComparisonReport.of(Comparison.standard().compare(TableFiles.read(x), TableFiles.read(y))),
        x,
        y);
    assertWrites(
        ComparisonReport.of(
            Comparison.standard().compareBy(TableFiles.read(x), TableFiles.read(y), "site")),
        x,
        y,
        "--by",
        "site");
  }

  private void assertWrites(ComparisonReport report, Object... args) {
    Path html = folder.resolve("report.html");
    Path list = folder.resolve("rows.csv");
    assertThat(barrow("compare", args, "--html", html, "--unmatched", list).out())
        .isEqualTo(report.text());
    assertThat(barrow("compare", args, "--json", "--threads", 1).out())
        .isEqualTo(report.json() + "\n");
    assertThat(html).content(UTF_8).isEqualTo(report.html());
    assertThat(list).content(UTF_8).isEqualTo(report.junkCsv()).hasLineCount(4);
  }

  @Test
  void theGateFailsOnTooMuchJunkAndOnTooFewRows() throws IOException {
    Path x = table("x.csv", "a,b", 1, row -> "" + row % 7);
    Path y = table("y.csv", "a,b", 2, row -> row < 3 ? "inf" : "" + row % 7);
    assertThat(barrow("compare", x, y).status()).isZero();
    assertThat(barrow("compare", x, y, "--fail-on-drift").status()).isEqualTo(3);
    assertThat(barrow("compare", x, y, "--fail-on-drift", "--max-unmatched", 0.05).status())
        .isZero();
    Run few = barrow("compare", x, file("few.csv", "a,b\n1,0.1\n4,-0.2\n"), "--fail-on-drift");
    assertThat(few.out()).startsWith("Undecided");
    assertThat(few.status()).isEqualTo(3);
  }

  @Test
  void anotherSpellingOfTruthIsNoDrift() throws IOException {
    Path x = table("x.csv", "ok,b", 1, row -> row % 3 == 0 ? "True" : "False");
    Path y = table("y.csv", "ok,b", 1, row -> row % 3 == 0 ? "yes" : "no");
    Run run = barrow("compare", x, y, "--fail-on-drift");
    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("no/yes");
  }

  @Test
  void aFileWithoutNamesNeedsItsColumnsByNumber() throws IOException {
    Path x = table("x.csv", "a,b", 1, row -> "" + row % 3);
    Path y = table("y.csv", "1,0.5", 2, row -> "" + row % 3);
    barrow("compare", x, y, "--exclude", "b").assertRefused("give 'b' by its number, 2");
    assertThat(barrow("compare", x, y, "--exclude", "2").status()).isZero();
  }

  @Test
  void badOptionsAreRefusedBeforeFilesAreRead() {
    Object[] absent = {"compare", folder.resolve("x.csv"), folder.resolve("y.csv")};
    barrow(absent, "--tolerance", -1).assertRefused("tolerance");
    barrow(absent, "--max-unmatched", 2).assertRefused("between 0 and 1");
    barrow(absent, "--level", 1).assertRefused("level");
    barrow(absent, "--replicates", 0).assertRefused("replicates");
    barrow(absent, "--numeric", "a", "--categorical", "a").assertRefused("both");
    barrow(absent, "--html", folder).assertRefused("folder");
  }

  @Test
  void identifiersAndDatesAreComparedOnlyIfChosen() throws IOException {
    Path x = table("x.csv", "order_id,n,Date,b", 1, row -> 7 * row + "," + row + ",20240101");
    Path y =
        table(
            "y.csv",
            "order_id,n,Date,new,B",
            1,
            row -> 7000 + 7 * row + "," + (100 + row) + ",20240201,2");
    JsonNode report = barrow("compare", x, y, "--json").json();
    assertThat(report.required("columns")).hasSize(1);
    assertThat(report.required("distance").doubleValue()).isZero();
    assertThat(report.required("leftOutY").toString())
        .contains("'order_id'", "'n'", "'Date' (date)", "'new'");
    assertThat(moved(x, y, "--columns", "n")).isEqualTo("[\"n\"]");
    assertThat(moved(x, y, "--numeric", "n")).isEqualTo("[\"n\"]");
  }

  private static String moved(Object... args) throws IOException {
    return barrow("compare", args, "--json").json().required("movedColumns").toString();
  }

  @Test
  void aColumnsNumberCountsInTheFile() throws IOException {
    Path x = table("x.csv", "w,a,b,c", 1, row -> "1," + row % 7 + "," + row % 5);
    Path y = table("y.csv", "w,a,b,c", 1, row -> "1," + (9 + row % 7) + "," + (9 + row % 5));
    assertThat(moved(x, y, "--columns", "3,4")).isEqualTo("[\"b\"]");
    assertThat(moved(x, y, "--exclude", 3, "--weights", 1)).isEqualTo("[\"a\"]");
    assertThat(
            barrow("compare", x, y, "--columns", "3,4", "--categorical", 3, "--json")
                .json()
                .requiredAt("/findings/0/kind")
                .asString())
        .isEqualTo("categories");
    Path swapped = table("z.csv", "w,b,a,c", 1, row -> "1," + row % 5 + "," + row % 7);
    barrow("compare", x, swapped, "--columns", 2).assertRefused("'a' is at a different position");
    barrow("compare", x, swapped, "--exclude", 2).assertRefused("different position");
    assertThat(moved(x, swapped, "--columns", "2,3")).isEqualTo("[]");
  }

  @Test
  void aChosenColumnThatTheCurrentFileLacksIsGone() throws IOException {
    Path x = table("x.csv", "a,b", 1, row -> "" + row % 7);
    Path y = table("y.csv", "other,b", 1, row -> "" + row % 7);
    for (String columns : new String[] {"a", "a,b", "1"}) {
      JsonNode findings =
          barrow("compare", x, y, "--columns", columns, "--json").json().required("findings");
      assertThat(findings.findValuesAsString("kind")).containsExactly("gone");
    }
    barrow("compare", x, y, "--columns", "typo").assertRefused("'typo'");
    barrow("compare", x, y, "--columns", "other").assertRefused("x.csv", "'other'");
    barrow("compare", x, y, "--by", "a").assertRefused("y.csv", "'a' for --by");
  }

  @Test
  void categoricalColumnsAreReadVerbatim() throws IOException {
    Path x = table("x.csv", "zip,b", 1, row -> "00" + row % 2);
    Path y = table("y.csv", "zip,b", 1, row -> "" + row % 2);
    assertThat(moved(x, y, "--categorical", "zip")).isEqualTo("[\"zip\"]");
  }

  @Test
  void segmentsNeedNotBeAmongTheComparedColumns() throws IOException {
    Path x = table("x.csv", "site,a,b", 1, row -> "s" + row % 2 + "," + (row % 7 + 9 * (row % 2)));
    Path y =
        table("y.csv", "site,a,b", 1, row -> "s" + (1 - row % 2) + "," + (row % 7 + 9 * (row % 2)));
    for (Object[] choice : new Object[][] {{"--columns", "a"}, {"--exclude", "site,b"}}) {
      JsonNode report = barrow("compare", x, y, "--by", 1, choice, "--json").json();
      assertThat(report.required("columns").findValuesAsString("name")).containsExactly("a");
      assertThat(report.required("findings")).isEmpty();
      assertThat(report.findValuesAsString("verdict"))
          .containsExactly("changed", "changed", "changed");
    }
  }

  @Test
  void theReadersNotesAreInTheReport() throws IOException {
    Path x = table("x.csv", "w,b", 1, row -> "" + (1 + row % 2));
    Path y = table("y.csv", "a,b", 2, _ -> "1");
    assertThat(barrow("compare", x, y, "--weights", "w").out())
        .contains("Current: no column 'w', so all rows have the same weight.");
    assertThat(barrow("compare", x, y, "--weights", "w", "--json").json().required("notesY"))
        .hasSize(1);
  }

  @Test
  void namesMatchWhateverJoinsTheirWords() throws IOException {
    Path x = table("x.csv", "year,body_mass", 1, _ -> "2007");
    Path y = table("y.csv", "Year,Body Mass", 1, _ -> "2008");
    assertThat(barrow("compare", x, y, "--json").number("distance")).isZero();
  }
}
