package dev.barrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.DocExamples;
import dev.barrow.Sample;
import dev.barrow.io.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MapAndBarycentreTest extends CommandTest {
  /** Twenty distinct points, which fill a square. */
  private static String rows(IntFunction<String> line) {
    return IntStream.range(0, 20).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  private static int a(int row) {
    return row * 3 % 20;
  }

  private static int b(int row) {
    return row * 7 % 20;
  }

  private Path reference() throws IOException {
    return file("y.csv", "B,a\n" + rows(i -> b(i) + "," + a(i)) + "5000,3\n");
  }

  @Test
  void mapKeepsOtherColumnsAndTheOrderOfRows() throws IOException {
    Path source =
        file(
            "x.csv",
            "order_id,a,status,zip,b\n90,-9999,=1+1,007,4\n91,,\"x, \"\"y\"\"\",-1.50,6\n"
                + rows(i -> (3 * i) + "," + (a(i) + 100) + ",NA,1e3," + 2 * b(i)));
    Path out = folder.resolve("out.csv");
    JsonNode json =
        barrow("map", source, reference(), "--eps", 0.3, "--exclude", "zip", "--out", out, "--json")
            .json();
    assertThat(Files.readString(out))
        .isEqualTo(
            """
            "order_id","a","status","zip","b","_status"
            90,-9999,"'=1+1","007",4,"junk"
            91,,"x, ""y""\",-1.50,6,"missing"
            """
                + rows(i -> (3 * i) + "," + a(i) + ",\"NA\",1e3," + b(i) + ",\"mapped\""));
    assertThat(json.get("junkX") + " " + json.get("junkY")).isEqualTo("[1] [21]");
    assertThat(json.get("mappedRows").intValue()).isEqualTo(20);
    assertThat(json.get("missingX").intValue()).isEqualTo(1);
    assertThat(json.get("meanShift").get(0).doubleValue()).isCloseTo(-100, within(1e-9));
  }

  @Test
  void newRowsKeepTheirOwnColumnsAndTheirJunkIsReported() throws IOException {
    Path source = file("x.csv", "a,b,w\n" + rows(i -> (a(i) + 100) + "," + b(i) + ",2"));
    Path later = file("new.csv", "w,B,a\n1,3,\n0.50,3,104.5\n7,800,104\n");
    Path out = folder.resolve("out.csv");
    Object[] options = {"--eps", 0.1, "--weights", "w", "--out", out, "--json"};
    JsonNode json = barrow("map", source, reference(), "--new", later, options).json();
    assertThat(json.get("junkNew")).hasToString("[3]");
    assertThat(Files.readAllLines(out).get(3)).isEqualTo("7,800,104,\"junk\"");
    Sample mapped = TableFiles.read(out).select("w", "B", "a").rows(1).toSample();
    assertThat(mapped.toArray()).containsExactly(new double[] {0.5, 3, 4.5}, within(1e-12));
  }

  @Test
  void aFarRowThatIsKeptGetsANote() throws IOException {
    Path source = file("x.csv", "a,b\n" + rows(i -> a(i) + "," + b(i)));
    Run run = barrow("map", source, reference(), "--eps-x", 0.1, "--out", folder.resolve("o.csv"));
    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("y.csv: kept 1 row far from the rest (21)");
  }

  @Test
  void theBarycentreOfTranslatesFollowsTheShares() throws IOException {
    Path first =
        file("x.csv", "a,site,b\n,n,1\n-700,n,0\n" + rows(i -> (a(i) + 40) + ",n," + (b(i) - 8)));
    Path out = folder.resolve("out.csv");
    Object[] options = {"--eps", 0.2, "--rows", 20, "--shares", "1,3", "--out", out, "--json"};
    JsonNode json = barrow("barycentre", first, reference(), options).json();
    assertThat(json.get("junk") + " " + json.get("missing")).isEqualTo("[[2],[21]] [1,0]");
    assertThat(Files.readString(out)).startsWith("\"a\",\"b\"\n");
    Path expected = file("mean.csv", "a,b\n" + rows(i -> (a(i) + 10) + "," + (b(i) - 2)));
    assertThat(barrow("distance", out, expected, "--json").number("distance")).isLessThan(1e-12);
  }

  @Test
  void theGroupsOfOneFileAreAveragedAndTheirJunkHasTheFilesRowNumbers() throws IOException {
    Path both =
        file(
            "both.csv",
            "site,a,b\n7,,1\n5,1,\n"
                + rows(i -> "7," + (a(i) + 40) + "," + (b(i) - 8) + "\n3," + a(i) + "," + b(i))
                + "3,5000,3\n");
    Path out = folder.resolve("out.csv");
    Object[] options = {"--by", "site", "--rows", 20, "--shares", "1,3", "--out", out, "--json"};
    assertThat(barrow("barycentre", both, options).err())
        .contains("without a usable row: '5'", "group '3': kept 1 row far from the rest (43)");
    JsonNode json = barrow("barycentre", both, "--eps", 0.2, options).json();
    assertThat(json.get("names")).hasToString("[\"7\",\"3\"]");
    assertThat(json.get("junk") + " " + json.get("missing")).isEqualTo("[[],[43]] [1,0]");
    Path expected = file("mean.csv", "a,b\n" + rows(i -> (a(i) + 10) + "," + (b(i) - 2)));
    assertThat(barrow("distance", out, expected, "--json").number("distance")).isLessThan(1e-12);
    barrow("barycentre", both, both, options).assertRefused("groups of one file");
    barrow("barycentre", both, "--by", "town", "--out", out).assertRefused("--by", "site, a, b");
  }

  @Test
  void theFileInTheManualIsTheOneWritten() throws IOException {
    Path examples = DocExamples.ROOT.resolve("examples");
    Path out = folder.resolve("out.csv");
    barrow(
        "map",
        examples.resolve("sensor-b.csv"),
        examples.resolve("sensor-a.csv"),
        "--eps",
        0.1,
        "--out",
        out);
    String start = String.join("\n", Files.readAllLines(out).subList(0, 4));
    assertThat(DocExamples.ROOT.resolve("docs/mapping.md")).content(UTF_8).contains(start);
  }

  @Test
  void aRefusalWritesNothing() throws IOException {
    Path y = reference();
    Path other = file("other.csv", "a,c\n1,2\n3,5\n");
    Path out = folder.resolve("out.csv");
    barrow("map", y, y).assertRefused("--out");
    barrow("map", y, y, "--out", y).assertRefused("already reads");
    barrow("map", y, y, "--out", out, "--eps", 0.5).assertRefused("below 0.5");
    barrow("map", y, y, "--out", out, "--new", other).assertRefused("other.csv", "'B'");
    barrow("map", folder.resolve("none.csv"), y, "--out", out).assertRefused("none.csv");
    barrow("barycentre", y, other, "--out", out).assertRefused("other.csv", "'B'");
    barrow("barycentre", y, y, "--out", out, "--rows", 0).assertRefused("rows must be at least 1");
    barrow("barycentre", y, y, "--out", out, "--shares", "1,2,3").assertRefused("3 shares for 2");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("y.csv", "other.csv");
  }
}
