package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.DocExamples;
import dev.barrow.internal.Run;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class MonitorCommandTest extends CommandTest {
  private static final Path FEBRUARY = DocExamples.ROOT.resolve("examples/deliveries-february.csv");
  private static final Path MARCH = DocExamples.ROOT.resolve("examples/deliveries-march.csv");
  private static final Object[] DAILY = {"--time", "day", "--every", "day"};

  private static List<JsonNode> lines(Object... args) {
    Run run = barrow(Stream.concat(Stream.of("monitor", "--json"), Stream.of(args)).toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run.out().lines().map(new ObjectMapper()::readTree).toList();
  }

  private static List<String> valuesOf(List<JsonNode> lines, String key) {
    return lines.stream().map(line -> line.required(key).toString().replace("\"", "")).toList();
  }

  private Path rewritten(String name, Path source, UnaryOperator<String> change)
      throws IOException {
    return file(name, change.apply(Files.readString(source)));
  }

  @Test
  void eachFileGetsWhatCompareGives() throws IOException {
    Path reference = DocExamples.ROOT.resolve("examples/loans-reference.csv");
    Path current = DocExamples.ROOT.resolve("examples/loans-current.csv");
    Object[] options = {"--exclude", "rate", "--tolerance", "0.2"};
    List<JsonNode> lines = lines(reference, current, reference, options);
    JsonNode compared = barrow("compare", reference, current, options, "--json").json();
    for (String key :
        List.of("verdict", "drift", "size", "pValue", "movedColumns", "findings", "outliersY")) {
      assertThat(lines.getFirst().required(key)).as(key).isEqualTo(compared.required(key));
    }
    assertThat(valuesOf(lines, "window")).containsExactly(current.toString(), reference.toString());
    assertThat(valuesOf(lines, "rows")).containsExactly("750", "800");
  }

  private Path embeddings(int seed, double shift) throws IOException {
    String header = "{'descr': '>f4', 'fortran_order': False, 'shape': (150, 300), }\n";
    Path file = folder.resolve(seed + ".npy");
    Random random = new Random(seed);
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeBytes("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header);
      for (int i = 0; i < 150 * 300; i++) {
        out.writeFloat((float) random.nextGaussian(shift, 1));
      }
    }
    return file;
  }

  @Test
  void aWideArrayIsOneColumnOfVectorsInEveryFile() throws IOException {
    Path saved = folder.resolve("monitor");
    Object[] later = {embeddings(2, 0), embeddings(3, 1)};
    List<JsonNode> lines = lines(embeddings(1, 0), later, "--save", saved);
    assertThat(valuesOf(lines, "verdict")).containsExactly("unchanged", "changed");
    assertThat(lines(saved, later)).isEqualTo(lines);
  }

  @Test
  void theReferencesDaysSetTheThresholdsAndASavedMonitorKeepsThem() throws IOException {
    Path saved = folder.resolve("monitor");
    List<JsonNode> lines = lines(FEBRUARY, MARCH, DAILY, "--save", saved);
    assertThat(valuesOf(lines, "verdict"))
        .containsExactly(
            "unchanged", "unchanged", "junk", "unchanged", "unchanged", "changed", "changed");
    assertThat(valuesOf(lines, "movedColumns").getLast()).isEqualTo("[price]");
    List<String> rows = Files.readAllLines(MARCH);
    assertThat(lines.get(2).get("outliersY"))
        .hasSize(6)
        .allMatch(row -> rows.get(row.asInt()).contains(",-1.0,"));
    assertThat(lines(saved, MARCH, DAILY)).isEqualTo(lines);
    assertThat(valuesOf(lines(FEBRUARY, MARCH, "--by", "day"), "drift").get(4)).isEqualTo("true");
    assertThat(valuesOf(lines(saved, MARCH, "--by", "day"), "drift"))
        .isEqualTo(valuesOf(lines, "drift"));
    barrow("monitor", saved, MARCH, "--tolerance", "1").assertRefused("keeps its own --tolerance");
  }

  @Test
  void driftOrTooFewRowsFailTheGateAndThePageIsStillWritten() {
    Path page = folder.resolve("page.html");
    assertThat(
            barrow("monitor", FEBRUARY, MARCH, "--window", "300", "--html", page, "--fail-on-drift")
                .status())
        .isEqualTo(3);
    assertThat(page).content().contains("Which columns changed when", "rows 301-574");
    Object[] healthy = {"monitor", FEBRUARY, MARCH, "--columns", "payment", "--fail-on-drift"};
    assertThat(barrow(healthy, "--window", "300").status()).isZero();
    assertThat(barrow(healthy, "--window", "570").status()).isEqualTo(3);
  }

  @Test
  void aTimeIsReadButNeverCompared() throws IOException {
    UnaryOperator<String> asSerialDays =
        text ->
            Pattern.compile("2026-\\d\\d-\\d\\d")
                .matcher(text)
                .replaceAll(day -> "" + (25_569 + LocalDate.parse(day.group()).toEpochDay()))
                .replace("day,", "when,");
    Object[] monthly = {
      rewritten("a.csv", FEBRUARY, asSerialDays),
      rewritten("b.csv", MARCH, asSerialDays),
      "--time",
      "when",
      "--every",
      "month"
    };
    assertThat(barrow("monitor", monthly).err()).contains("needs 5 periods and it has 1");
    for (Object[] choice : new Object[][] {{}, {"--columns", "payment"}, {"--exclude", "when"}}) {
      List<JsonNode> lines = lines(monthly, choice);
      assertThat(valuesOf(lines, "window")).containsExactly("2026-03");
      assertThat(valuesOf(lines, "movedColumns").getFirst()).doesNotContain("when");
    }
  }

  @Test
  void aSavedMonitorReadsFilesAsItsReferenceWasRead() throws IOException {
    IntFunction<String> rowOf =
        row ->
            (row % 2 == 0 ? "007," : "7,")
                + (row % 3 == 0 ? "yes," : "no,")
                + (1 + row % 5)
                + ",x\n";
    String rows = IntStream.range(0, 120).mapToObj(rowOf).collect(Collectors.joining());
    Path saved = folder.resolve("monitor");
    Run saving =
        barrow(
            "monitor",
            file("a.csv", "code,paid,w,note\n" + rows),
            "--categorical",
            "code",
            "--exclude",
            "note",
            "--weights",
            "w",
            "--save",
            saved);
    assertThat(saving).isEqualTo(new Run(0, "", ""));
    Path later =
        file("b.csv", "code,paid,w,note\n" + rows.replace("yes", "true").replace("no", "false"));
    assertThat(valuesOf(lines(saved, later), "remarks").getFirst())
        .contains("the same values")
        .doesNotContain("New");
  }

  @Test
  void withoutAFileEachWindowMeetsTheRest() {
    List<JsonNode> lines = lines(MARCH, "--by", "day", "--columns", "km");
    assertThat(valuesOf(lines, "shareY").stream().map(share -> !share.equals("0.0")))
        .containsExactly(false, false, true, false, false, false, false);
    assertThat(lines).allMatch(line -> line.get("rowsX").asInt() + line.get("rows").asInt() == 574);
  }

  @Test
  void badInputGivesOneMessageAndNoFile() throws IOException {
    Object[] command = {"monitor", "--html", folder.resolve("out"), FEBRUARY};
    barrow(command).assertRefused("give files to compare");
    barrow(command, MARCH, "--every", "day").assertRefused("--every needs --time");
    barrow(command, MARCH, "--by", "day", "--window", "5").assertRefused("only one of");
    barrow(command, MARCH, "--window", "0").assertRefused("--window must be at least 1");
    barrow(command, MARCH, "--exclude", "town").assertRefused("no file has a column 'town'");
    barrow("monitor", FEBRUARY, "--time", "when", "--every", "day", "--save", folder.resolve("out"))
        .assertRefused("'when' for --time");
    barrow(command, MARCH, "--by", "town").assertRefused("no column 'town' for --by");
    barrow(command, MARCH, "--time", "payment", "--every", "day")
        .assertRefused("line 2, column 'payment'", "is not a time");
    barrow(command, MARCH, folder.resolve("absent.csv")).assertRefused("absent.csv");
    barrow(command, file("gap.csv", "km,price\n1,2\n3,\n"), "--missing", "error")
        .assertRefused("line 3", "missing");
    barrow("monitor", file("cut", "BARROWRF"), MARCH).assertRefused("damaged");
    barrow("monitor", FEBRUARY, "--save", FEBRUARY).assertRefused("already reads");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("gap.csv", "cut");
  }
}
