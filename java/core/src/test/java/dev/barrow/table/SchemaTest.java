package dev.barrow.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchemaTest {
  private static final int ROWS = 300;

  private static Kind kindOf(Column column) {
    return Table.of(NumberColumn.of("other", new double[ROWS]), column).schema().kinds().get(1);
  }

  private static Kind ofNumbers(String name, IntToDoubleFunction value) {
    return kindOf(NumberColumn.of(name, IntStream.range(0, ROWS).mapToDouble(value).toArray()));
  }

  private static Kind ofText(String name, IntFunction<String> text) {
    return kindOf(
        CategoryColumn.of(name, IntStream.range(0, ROWS).mapToObj(text).toArray(String[]::new)));
  }

  private static int scattered(int row) {
    return row * 7919 % 1009;
  }

  @Test
  void valuesDecideAndANameOnlySupportsThem() {
    assertThat(ofNumbers("revenue_to_date", row -> scattered(row) / 4.0)).isEqualTo(Kind.NUMBER);
    assertThat(ofNumbers("days_to_date", SchemaTest::scattered)).isEqualTo(Kind.NUMBER);
    assertThat(ofNumbers("index", row -> 100 + scattered(row) / 7.0)).isEqualTo(Kind.NUMBER);
    assertThat(ofNumbers("Year_Built", row -> 1900 + scattered(row) % 100)).isEqualTo(Kind.NUMBER);
    assertThat(ofNumbers("paid", SchemaTest::scattered)).isEqualTo(Kind.NUMBER);
    assertThat(ofNumbers("bytes", row -> 1e9 + 1e6 * scattered(row))).isEqualTo(Kind.NUMBER);
    assertThat(ofNumbers("Zip Code", row -> 501 + 1000 * (row % 9))).isEqualTo(Kind.CATEGORY);
    assertThat(ofNumbers("status_id", row -> row % 2)).isEqualTo(Kind.CATEGORY);
    assertThat(ofNumbers("x", _ -> Double.NaN)).isEqualTo(Kind.EMPTY);
  }

  @Test
  void findsWhatDiffersBetweenAnyTwoExtracts() {
    assertThat(ofNumbers("ID", SchemaTest::scattered)).isEqualTo(Kind.INDEX);
    assertThat(ofNumbers("customerId", SchemaTest::scattered)).isEqualTo(Kind.IDENTIFIER);
    assertThat(ofNumbers("n", row -> 500 + row)).isEqualTo(Kind.IDENTIFIER);
    assertThat(ofNumbers("x", row -> 1.79e9 + 37 * row)).isEqualTo(Kind.TIME);
    assertThat(ofNumbers("created_at", row -> 1.79e12 + scattered(row))).isEqualTo(Kind.TIME);
    assertThat(ofNumbers("Date", _ -> 20240101)).isEqualTo(Kind.TIME);
    assertThat(ofNumbers("Order Date", row -> 45_300 + row % 7)).isEqualTo(Kind.TIME);
    assertThat(ofNumbers("year", _ -> 2007)).isEqualTo(Kind.TIME);
  }

  private static Kind ofMixed(IntFunction<String> text) {
    return kindOf(
        CategoryColumn.of("x", IntStream.range(0, ROWS).mapToObj(text).toArray(String[]::new))
            .asNumbers());
  }

  @Test
  void manyWordsAmongNumbersMakeThemCodes() {
    assertThat(ofMixed(row -> row % 4 == 0 ? "3+" : "" + row % 3)).isEqualTo(Kind.CATEGORY);
    assertThat(ofMixed(row -> (row % 4 == 0 ? "PC " : "") + scattered(row))).isEqualTo(Kind.TEXT);
    assertThat(ofMixed(row -> row % 4 == 0 ? "<0.01" : "" + scattered(row))).isEqualTo(Kind.NUMBER);
  }

  @Test
  void textIsACategoryIfItRepeats() {
    assertThat(ofText("state", row -> "s" + row % 50)).isEqualTo(Kind.CATEGORY);
    assertThat(ofText("size", row -> row % 2 == 0 ? "10-20" : "1.2.3")).isEqualTo(Kind.CATEGORY);
    assertThat(ofText("comment", row -> "note " + row)).isEqualTo(Kind.TEXT);
    assertThat(ofText("user_id", row -> "u" + row / 2)).isEqualTo(Kind.IDENTIFIER);
    assertThat(ofText("when", row -> "0" + (1 + row % 3) + "/02/2024")).isEqualTo(Kind.TIME);
    assertThat(ofText("when", _ -> "Jan 5, 2024")).isEqualTo(Kind.TIME);
  }
}
