package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.Clouds;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class MatrixCommandTest extends CommandTest {
  private Path sites() throws IOException {
    return file("sites.csv", "site,v\n=1+1,0\n007,2\n=1+1,100\n\"a,\"\"b\",7\ngap,\n007,\n");
  }

  @Test
  void filesAreMatchedByTheNamesOfTheirColumns() throws IOException {
    Path x = file("x.csv", "a,b\n0,1\n");
    Path y = file("y.csv", "b,note,a\n5,text,3\n,more,9\n");
    JsonNode json = barrow("matrix", x, y, x, "--json").json();
    assertThat(json.get("names").values().stream().map(JsonNode::stringValue))
        .containsExactly(x.toString(), y.toString(), x.toString());
    assertThat(json.get("distances")).hasToString("[[0.0,5.0,0.0],[5.0,0.0,5.0],[0.0,5.0,0.0]]");
    assertThat(json.get("missing")).hasToString("[0,1,0]");
  }

  @Test
  void groupsGoToCsvWithTheirNamesAsTextAndEachLineAsX() throws IOException {
    Path out = folder.resolve("out.csv");
    Run run = barrow("matrix", sites(), "--by", "site", "--eps-x", 0.5, "--out", out, "--csv");
    assertThat(out)
        .hasContent(run.out())
        .hasContent(
            """
            name,"'=1+1","007","a,""b"
            "'=1+1",0.0,1.0,3.5
            "007",25.0,0.0,2.5
            "a,""b",25.0,2.5,0.0
            """);
    assertThat(run.err()).contains("left out groups without a usable row: 'gap'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"exact", "sinkhorn", "sinkhorn --debiased", "sliced", "max-sliced", "smooth"})
  void everyMethodMeasuresAShiftOfOnePoint(String method) throws IOException {
    Object[] options = ("--json --by site --method " + method).split(" ");
    JsonNode json = barrow("matrix", sites(), options).json();
    Clouds.assertClose(json.at("/distances/2/1").doubleValue(), 5, 1e-8);
    assertThat(json.has("regularisation")).isEqualTo(method.startsWith("sinkhorn"));
    assertThat(json.has("sigma")).isEqualTo(method.equals("smooth"));
  }

  @Test
  void nearestListsTheClosestFirstAndCountsItsSolves() throws IOException {
    Path query = file("q.csv", "v\n6\n");
    JsonNode json =
        barrow("nearest", query, sites(), "--by", "site", "--count", 2, "--json").json();
    assertThat(json.toString())
        .startsWith("{\"names\":[\"a,\\\"b\",\"007\"],\"distances\":[1.0,4.0],")
        .contains("\"solved\":2,\"skipped\":1,", "\"missing\":[0,1]");
    Path other = file("y.csv", "v\n8\n");
    assertThat(barrow("nearest", query, other, query, "--csv").out())
        .isEqualTo("name,\"distance\"\n\"%s\",0.0\n\"%s\",2.0\n".formatted(query, other));
  }

  @Test
  void badInputGetsOneMessageAndWritesNothing() throws IOException {
    Path x = file("x.csv", "v\n1\n");
    Path out = file("out.csv", "old");
    barrow("matrix", x, file("y.csv", "w\n1\n"), "--out", out).assertRefused("y.csv", "'v'");
    barrow("matrix", x, file("0.csv", "v\n0\n"), "--metric", "cosine", "--out", out)
        .assertRefused("all zeros");
    assertThat(out).hasContent("old");
    assertThat(folder.toFile().list()).hasSize(4);
    barrow("matrix", x).assertRefused("two or more files");
    barrow("matrix", x, x, "--by", "v").assertRefused("one file");
    barrow("matrix", x, "--by", "day").assertRefused("not among v");
    barrow("matrix", x, x, "--out", x).assertRefused("already reads");
    barrow("matrix", x, x, "--csv", "--json").assertRefused("either --csv or --json");
    barrow("matrix", x, x, "--sigma", 1).assertRefused("--sigma needs --method smooth");
    barrow("matrix", x, x, "--method", "smooth", "--eps", 0.1).assertRefused("no --eps");
    barrow("matrix", x, x, "--debiased").assertRefused("--debiased needs --method sinkhorn");
    barrow("nearest", x, x, "--count", 0).assertRefused("at least 1");
    barrow("nearest", x).assertRefused("FILE");
  }
}
