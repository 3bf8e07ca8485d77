package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StatisticsCommandsTest extends CommandTest {
  private Path dirty(String name, long seed, double shift) throws IOException {
    double[][] rows = Clouds.map(Clouds.normal(new Random(seed), 200, 2), value -> value + shift);
    rows[4][0] = -9999;
    return weighted(name, rows, null);
  }

  private static Run on(String command, Path x, Object... rest) {
    return barrow(command, x, rest, "--columns", "c0,c1", "--json");
  }

  @Test
  void testsDespiteJunk() throws IOException {
    Path x = dirty("x.csv", 1, 0);
    assertThat(
            on("test", x, dirty("same.csv", 2, 0), "--eps", 0.05, "--replicates", 99)
                .number("pValue"))
        .isGreaterThan(0.05);
    Path moved = dirty("moved.csv", 2, 1);
    assertThat(on("test", x, moved, "--eps", 0.05, "--method", "sliced").number("pValue"))
        .isEqualTo(0.001);
    assertThat(
            on("test", x, moved, "--eps", 0.05, "--rho", 0.1)
                .json()
                .required("rejects")
                .booleanValue())
        .isTrue();
    on("test", x, moved, "--eps", 0.05, "--sigma", 1).assertRefused("--sigma");
    on("test", x, moved, "--eps", 0.4).assertRefused("0.25");
  }

  @Test
  void independenceTakesOtherColumns() throws IOException {
    Path x =
        file(
            "x.csv",
            "a\n" + IntStream.range(0, 60).mapToObj(i -> i + "\n").collect(Collectors.joining()));
    Path y =
        file(
            "y.csv",
            "b,c\n"
                + IntStream.range(0, 60)
                    .mapToObj(i -> i * i + "," + i % 7 + "\n")
                    .collect(Collectors.joining()));
    assertThat(
            barrow("independence", x, y, "--eps", 0.05, "--replicates", 99, "--json")
                .number("pValue"))
        .isEqualTo(0.01);
    barrow("independence", x, file("z.csv", "b\n1\n2\n")).assertRefused("60", "2");
  }

  @Test
  void fitsAndNamesTheJunk() throws IOException {
    Path x = dirty("x.csv", 1, 5);
    JsonNode fit = on("fit", x, "--eps", 0.01).json();
    assertThat(fit.at("/mean/0").doubleValue()).isCloseTo(5, within(0.2));
    assertThat(fit.at("/covariance/0/0").doubleValue()).isCloseTo(1, within(0.3));
    assertThat(fit.at("/trimmedRows/0").intValue()).isEqualTo(5);
    assertThat(on("fit", x, "--model", "mixture", "--eps", 0.01).json().required("means"))
        .hasSize(2);
    JsonNode smooth =
        barrow("fit", x, "--columns", "c1", "--sigma", 1, "--bootstrap", 99, "--json").json();
    assertThat(smooth.at("/mean/0").doubleValue())
        .isBetween(
            smooth.at("/intervals/0/0").doubleValue(), smooth.at("/intervals/0/1").doubleValue());
    on("fit", x, "--eps", 0.1, "--sigma", 1).assertRefused("not robust");
    assertThat(barrow("fit", "--help").out()).contains("--eps=").doesNotContain("--eps-");
    assertThat(on("fit", x, "--eps-x", 0.01).json()).isEqualTo(fit);
    on("fit", x, "--eps-y", 0.1).assertRefused("give --eps");
    on("fit", x, "--model", "cauchy").assertRefused("cauchy");
  }

  @Test
  void writesACleanedFileWhoseNamesStayText() throws IOException {
    Path cleaned = folder.resolve("cleaned.csv");
    Path x = file("x.csv", "=cmd(),weight\n1,1\n2,1\n3,1\n1000,1\n");
    assertThat(
            barrow(
                    "fit",
                    x,
                    "--model",
                    "bounded-covariance",
                    "--eps",
                    0.25,
                    "--cleaned",
                    cleaned,
                    "--json")
                .json()
                .at("/mean/0")
                .doubleValue())
        .isEqualTo(2);
    assertThat(Files.readAllLines(cleaned)).hasSize(4).startsWith("\"'=cmd()\",\"weight\",_weight");
  }
}
