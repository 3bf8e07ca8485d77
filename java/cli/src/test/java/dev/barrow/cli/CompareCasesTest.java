package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.DocExamples;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Pairs of files as people save them. The README beside them says what each holds. */
class CompareCasesTest extends CommandTest {
  private static Object[] files(String name) {
    File folder = DocExamples.ROOT.resolve("java/cli/src/test/resources/cases/" + name).toFile();
    return Arrays.stream(folder.listFiles()).sorted().toArray();
  }

  private static JsonNode compare(String name, Object... options) throws IOException {
    return barrow("compare", files(name), options, "--json").json();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "case_names",
        "few_complete_rows",
        "float32_vs_64",
        "float_noise_constant",
        "ids_times",
        "shared_far_values",
        "spaces_with_quoted_text",
        "huge_tiny_shift"
      })
  void findsNoDriftAndNoJunk(String name) {
    Run run = barrow("compare", files(name), "--fail-on-drift");
    assertThat(run.out()).startsWith("No drift:");
    assertThat(run.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "amount_named_to_date, values, revenue_to_date",
    "boolean_csv, categories, late",
    "column_vanished, gone, temp",
    "corr_lost_10, link, m0 m1",
    "embedding_list_column, values, vec",
    "new_category, categories, plan",
    "null_rate, missing, temp",
    "sparse_column_hides_shift, values, load"
  })
  void namesWhatChanged(String name, String kind, String columns) throws IOException {
    JsonNode report = compare(name, "--html", folder.resolve("report.html"));
    assertThat(report.required("verdict").asString()).isEqualTo("changed");
    assertThat(report.required("drift").asBoolean()).isTrue();
    assertThat(report.requiredAt("/findings/0/kind").asString()).isEqualTo(kind);
    assertThat(report.requiredAt("/findings/0/columns"))
        .extracting(JsonNode::asString)
        .containsExactlyInAnyOrder(columns.split(" "));
    assertThat(folder.resolve("report.html")).content().doesNotContain("NaN", "Infinity");
  }

  @Test
  void aTinyShiftIsDriftOnlyWithoutTolerance() throws IOException {
    assertThat(compare("huge_tiny_shift").requiredAt("/findings/0/small").asBoolean()).isTrue();
    assertThat(compare("huge_tiny_shift", "--tolerance", 0).required("drift").asBoolean()).isTrue();
  }

  @Test
  void infiniteCellsAreListed() throws IOException {
    JsonNode report = compare("inf_cell");
    assertThat(report.required("drift").asBoolean()).isFalse();
    assertThat(report.required("outliersY")).hasToString("[8,301]");
  }

  @Test
  void quotedNamesAreNoNumbers() throws IOException {
    assertThat(compare("spaces_with_quoted_text").required("columns").findValuesAsString("kind"))
        .filteredOn("number"::equals)
        .hasSize(3);
  }

  @Test
  void threeRowsNeverPass() {
    Run run = barrow("compare", files("three_rows_far"), "--fail-on-drift");
    assertThat(run.out()).matches("(?s)(Drift|Undecided: there are too few rows).*");
    assertThat(run.status()).isEqualTo(3);
  }

  @Test
  void arffIsNamed() {
    barrow("compare", files("arff")).assertRefused("ARFF");
  }
}
