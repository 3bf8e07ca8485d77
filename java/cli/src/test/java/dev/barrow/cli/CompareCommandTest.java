package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrow.internal.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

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
    assertThat(run.out())
        .startsWith("Drift")
        .contains("flipper_length_mm", "1 left out for missing values");
    assertThat(run.err()).contains("'species' (text)", "'year' (date)");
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
    assertThat(barrow("compare", x, y, "--fail-on-drift", "--max-unmatched", 0.005).status())
        .isEqualTo(3);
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
  void leavesOutWhatOnlyOneFileHasAndWhatMustDiffer() throws IOException {
    Path x = table("x.csv", "order_id,n,Date,old,b", 1, row -> 7 * row + "," + row + ",20240101,1");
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
        .contains("'order_id' (index)", "'n' (index)", "'Date' (date)", "'new'");
    assertThat(
            barrow("compare", x, y, "--columns", "n", "--json")
                .json()
                .required("drift")
                .booleanValue())
        .isTrue();
  }

  @Test
  void namesMatchWhateverJoinsTheirWordsAndADateAloneIsNoMatch() throws IOException {
    Path x = table("x.csv", "year,body_mass", 1, row -> "2007");
    assertThat(
            barrow("compare", x, table("y.csv", "Year,Body Mass", 1, row -> "2008"), "--json")
                .number("distance"))
        .isZero();
    barrow("compare", x, table("z.csv", "year,weight", 1, row -> "2008"))
        .assertRefused("no numeric column matches");
  }

  @Test
  void namesStayTextInThePageAndTheList() throws IOException {
    String header = "=HYPERLINK(1),<img src='//x'>{{curve}}$1";
    Path html = folder.resolve("report.html");
    Path list = folder.resolve("rows.csv");
    Run run =
        barrow(
            "compare",
            table("x.csv", header, 1, row -> "" + row % 5),
            table("<y>.csv", header, 2, row -> row == 3 ? "1e6" : "" + row % 5),
            "--html",
            html,
            "--unmatched",
            list);
    assertThat(run.status()).isZero();
    assertThat(Files.readString(html))
        .contains(
            "&lt;img src=&#39;//x&#39;&gt;{{curve}}$1",
            "&lt;y&gt;.csv",
            "<td class='far'>1000000</td>")
        .doesNotContain("<img", "<y>", "<script", "NaN", "http:", "https:");
    assertThat(Files.readAllLines(list))
        .hasSize(2)
        .first()
        .asString()
        .startsWith("file,row,reach,\"'=HYPERLINK(1)\"");
  }

  @Test
  void drawsAPageForOneConstantRow() throws IOException {
    Path html = folder.resolve("report.html");
    assertThat(
            barrow("compare", file("x.csv", "a\n5\n"), file("y.csv", "a\n5\n"), "--html", html)
                .out())
        .startsWith("No drift");
    assertThat(Files.readString(html)).contains("<svg").doesNotContain("NaN", "Infinity");
  }
}
