package dev.barrow.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.drift.Comparison;
import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class ComparisonReportTest {
  private static final int ROWS = 400;

  private final Random random = new Random(1);

  private static NumberColumn numbers(String name, IntToDoubleFunction valueOf) {
    return NumberColumn.of(name, IntStream.range(0, ROWS).mapToDouble(valueOf).toArray());
  }

  private NumberColumn normal(String name, double mean) {
    return numbers(name, _ -> mean + random.nextGaussian());
  }

  private static CategoryColumn labels(String name, IntFunction<String> labelOf) {
    return CategoryColumn.of(
        name, IntStream.range(0, ROWS).mapToObj(labelOf).toArray(String[]::new));
  }

  private static ComparisonReport report(Table reference, Table current) {
    return ComparisonReport.of(Comparison.standard().compare(reference, current));
  }

  private static JsonNode json(ComparisonReport report) throws IOException {
    return new ObjectMapper().readTree(report.json());
  }

  /** The load rose, a quarter of the plans are gone, and every 40th income is a sentinel. */
  private ComparisonReport incidents() {
    return report(
        Table.of(normal("load", 0), normal("income", 50), labels("plan", row -> "p" + row % 3)),
        Table.of(
                normal("load", 2),
                numbers("income", row -> row % 40 == 1 ? -9999 : 50 + random.nextGaussian()),
                labels("plan", row -> row % 4 == 0 ? null : "p" + row % 3),
                normal("extra", 0))
            .withNote("skipped a title"));
  }

  @Test
  void theTextOpensWithTheVerdictAndTheFindings() {
    assertThat(incidents().text())
        .startsWith("Drift: the current table differs from the reference in load and plan, and 10")
        .containsPattern("Column +What happened +Before +After +Size")
        .containsSubsequence(
            "\nload ",
            "\nplan ",
            "\nincome ",
            "2, 42, 82",
            "extra",
            "Current: skipped a title.",
            "Size is")
        .doesNotContainPattern("\\b[XY]\\b");
  }

  @Test
  void theJsonHasItsKeys() throws IOException {
    JsonNode json = json(incidents());
    assertThat(json.propertyNames())
        .containsExactlyInAnyOrder(
            ("verdict summary drift size pValue significant findings movedColumns columns remarks"
                    + " notesX notesY eps shareX shareY distance plainDistance noiseDistance method"
                    + " outliersX outliersY rowsX rowsY leftOutX leftOutY missingX missingY")
                .split(" "));
    assertThat(json.get("findings").findValuesAsString("kind"))
        .containsExactly("values", "missing", "junk");
    assertThat(json.at("/findings/0").propertyNames())
        .containsExactly(
            "kind", "columns", "size", "pValue", "small", "sentence", "what", "before", "after");
    assertThat(json.at("/findings/2").has("size")).isFalse();
    assertThat(json.at("/findings/2/outliersY"))
        .isEqualTo(json.get("outliersY"))
        .hasToString("[2,42,82,122,162,202,242,282,322,362]");
    assertThat(json.get("shareY").asDouble()).isEqualTo(10.0 / ROWS);
    assertThat(json.get("missingY").asInt()).isEqualTo(ROWS / 4);
    assertThat(json.at("/columns/0/medianY").asDouble()).isBetween(1.8, 2.2);
    assertThat(json.at("/columns/2/medianY").isNull()).isTrue();
  }

  @Test
  void theGuiltyCellComesFirstAndIsMarked(@TempDir Path folder) throws IOException {
    ComparisonReport report = incidents();
    assertThat(report.html()).contains("<td>2</td><td><mark>-9999</mark></td>");
    assertThat(report.junkCsv().lines())
        .hasSize(11)
        .first()
        .isEqualTo("file,row,reach,\"load\",\"income\",\"plan\",reason");
    assertThat(report.junkCsv())
        .containsPattern("\ny,2,[\\d.]+,[-\\d.]+,-9999,\"p1\",\"10 rows have income");
    report.writeHtml(folder.resolve("page"));
    report.writeJunkCsv(folder.resolve("rows"));
    assertThat(folder.resolve("page")).content(UTF_8).isEqualTo(report.html());
    assertThat(folder.resolve("rows")).content(UTF_8).isEqualTo(report.junkCsv());
    assertThatThrownBy(() -> report.writeHtml(folder.resolve("absent/page")))
        .isInstanceOf(IOException.class);
    assertThat(folder.toFile().list()).hasSize(2);
  }

  @Test
  void segmentsCountTheRowsOfTheWholeTables() throws IOException {
    Column sites = labels("site", row -> row % 2 == 0 ? "north" : "south");
    Table reference = Table.of(sites, normal("load", 0));
    Table current =
        Table.of(
            sites,
            numbers(
                "load",
                row -> row == 301 ? Double.POSITIVE_INFINITY : row % 2 + random.nextGaussian()));
    ComparisonReport report =
        ComparisonReport.of(Comparison.standard().compareBy(reference, current, "site"));
    JsonNode json = json(report);
    assertThat(json.findValuesAsString("verdict"))
        .containsExactly("changed", "unchanged", "changed");
    assertThat(json.at("/segments/1/segment").asString()).isEqualTo("south");
    assertThat(json.at("/segments/1/outliersY")).hasToString("[302]");
    assertThat(json.get("size")).isEqualTo(json.at("/segments/1/size"));
    assertThat(report.junkCsv()).hasLineCount(2).contains("\ny,302,");
    assertThat(List.of(report.text(), report.html()))
        .allSatisfy(each ->
            assertThat(each).contains("Where site is south").doesNotContain("Where site is north"));
  }

  @Test
  void usersTextStaysText() {
    String tag = "<img src='//x'>\u001b[2J";
    String formula = "=HYPERLINK(\"x\")";
    Table reference =
        Table.of(normal(tag, 0), labels(formula, row -> row % 2 == 0 ? tag : formula));
    Table current =
        Table.of(
                numbers(tag, row -> row == 3 ? Double.NaN : 3 * (row % 2) + random.nextGaussian())
                    .withWords(Map.of(3, "@SUM(<y>)")),
                labels(formula, row -> row % 2 == 0 ? tag : formula))
            .withSource("<y>.csv")
            .withNote("<script>");
    ComparisonReport report =
        ComparisonReport.of(Comparison.standard().compareBy(reference, current, formula));
    assertThat(report.html())
        .contains("&lt;img src=&#39;//x&#39;&gt;", "&lt;y&gt;.csv", "<mark>@SUM(&lt;y&gt;)</mark>")
        .doesNotContain("<img", "<y>", "<script", "\u001b", "http:", "https:");
    assertThat(report.text()).doesNotContain("\u001b");
    assertThat(report.junkCsv())
        .contains(",\"'@SUM(<y>)\",\"'=HYPERLINK(\"\"x\"\")\",")
        .doesNotContain(",\"=", ",=");
  }

  @Test
  void manyFindingsWithLongNamesStayShort() throws IOException {
    IntFunction<Table> shiftedBy =
        mean ->
            Table.of(
                IntStream.range(0, 150)
                    .mapToObj(i -> normal("a_long_name_".repeat(12) + i, mean))
                    .toList());
    ComparisonReport report = report(shiftedBy.apply(0), shiftedBy.apply(1));
    assertThat(report.text().lines()).hasSizeLessThan(100).allMatch(line -> line.length() <= 100);
    assertThat(report.text()).contains("in 150 columns", "And 120 more findings");
    assertThat(report.html()).hasSizeLessThan(200_000);
    assertThat(json(report).get("findings").size()).isEqualTo(150);
  }

  @Test
  void eachKindOfLinkHasItsPicture() {
    NumberColumn load = normal("load", 0);
    IntFunction<String> sign = row -> load.get(row) > 0 ? "high" : "low";
    Column band = labels("band", sign);
    Map<String, List<Column>> pairs =
        Map.of(
            "class='twins'",
                List.of(load, numbers("heat", row -> load.get(row) + random.nextGaussian() / 3)),
            "middle half of load, by band", List.of(load, band),
            "The share of rows in which", List.of(band, labels("alarm", sign)));
    int[] shuffled = DrawnRows.atMost(ROWS, IntStream.range(0, ROWS).toArray());
    pairs.forEach((picture, pair) ->
        assertThat(report(Table.of(pair), Table.of(pair.get(0), pair.get(1).rows(shuffled))).html())
            .contains(picture));
  }

  @Test
  void oddTablesStillHaveEveryForm() throws IOException {
    Table plain = Table.of(normal("a", 0));
    List<Table> tables =
        List.of(
            plain,
            plain.rows(),
            plain.withWeights(numbers("w", row -> row % 3)),
            Table.of(NumberColumn.of("a", 5.0)),
            Table.of(numbers("a", _ -> Double.NaN)),
            Table.of(numbers("a", row -> row % 2 * 1e300)),
            Table.of(numbers("a", _ -> 1e17)),
            Table.of(labels("a", row -> "id" + row)),
            Table.of(VectorColumn.wrap("a", random.doubles(3 * ROWS).toArray(), 3)),
            Table.of(normal("other", 0)));
    for (Table reference : tables) {
      for (Table current : List.of(reference, plain)) {
        for (ComparisonReport report :
            List.of(report(reference, current), report(current, reference))) {
          assertThat(report.text() + report.html() + report.junkCsv())
              .doesNotContain("NaN", "Infinity");
          assertThat(json(report).get("summary").asString())
              .matches("(Drift|No drift|Undecided).*");
        }
      }
    }
  }

  @Test
  void junkThatBothTablesHaveTakesOneRow() throws IOException {
    double infinity = Double.POSITIVE_INFINITY;
    ComparisonReport report =
        report(
            Table.of(normal("a", 0), numbers("b", row -> row < 2 ? infinity : row % 7)),
            Table.of(normal("a", 0), numbers("b", row -> row < 3 ? infinity : row % 7)));
    assertThat(json(report).get("findings")).hasSize(2);
    assertThat(report.text()).containsOnlyOnce("2 rows  3 rows");
  }
}
