package dev.barrow.cli;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.Case;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DistanceCommandTest extends CommandTest {
  private Run solve(Case known, Object... more) throws IOException {
    Object[] trimming =
        known.eps() != null
            ? new Object[] {"--eps", known.eps()}
            : new Object[] {"--eps-x", known.epsX(), "--eps-y", known.epsY()};
    Path x = weighted("x.csv", known.x(), known.a());
    Path y = weighted("y.csv", known.y(), known.b());
    return barrow("distance", x, y, "--weights", "w", "--p", known.p(), trimming, "--json", more);
  }

  @ParameterizedTest
  @MethodSource("dev.barrow.Case#robust")
  void matchesTheReferenceValues(Case known) throws IOException {
    Run run = solve(known);
    assertClose(run.number("cost"), known.cost(), 1e-9);
    assertClose(run.number("distance"), known.distance(), 1e-9);
  }

  @ParameterizedTest
  @MethodSource("dev.barrow.Case#entropic")
  void sinkhornMatchesTheReferenceValues(Case known) throws IOException {
    assertClose(
        solve(known, "--method", "sinkhorn", "--reg", known.reg()).number("cost"),
        known.cost(),
        1e-6);
  }

  @Test
  void writesThePlanAndTheTrimmedRowsCountingFromOne() throws IOException {
    Path plan = folder.resolve("plan.csv");
    Path trimmed = folder.resolve("trimmed.csv");
    Path x = file("x.csv", "v\n1e9\n\n1\n");
    Path y = file("y.csv", "v\n3\n");
    Run run = barrow("distance", x, y, "--eps-x", 0.5, "--plan", plan, "--trimmed", trimmed);
    assertThat(run.out())
        .containsPattern("distance +1\n")
        .containsPattern("rescaled distance +2\n");
    assertThat(plan).hasContent("x_row,y_row,mass\n2,1,0.5\n");
    assertThat(trimmed).hasContent("file,row,mass,share\nx,1,0.5,1\n");
  }

  @Test
  void writesSinkhornsPlanWholeOrAboveAThreshold() throws IOException {
    Path plan = folder.resolve("plan.csv");
    Path x = file("x.csv", "u,v\n0,0\n,0\n1,0\n");
    Object[] options = {x, x, "--method", "sinkhorn", "--reg", 1, "--plan", plan, "--json"};
    assertClose(barrow("distance", options).number("planMass"), 1, 1e-8);
    assertThat(plan).content().matches("x_row,y_row,mass\n1,1,.*\n1,3,.*\n3,1,.*\n3,3,.*\n");
    Run run = barrow("distance", options, "--threshold", 0.25);
    assertClose(run.number("planMass"), 1 / (1 + Math.exp(-1)), 1e-8);
    assertThat(run.number("planEntries")).isEqualTo(2);
    assertThat(plan).content().matches("x_row,y_row,mass\n1,1,0.3655.*\n3,3,0.3655.*\n");
    barrow("distance", options, "--threshold", -1).assertRefused("from 0 to 1");
    barrow("distance", options, "--debiased").assertRefused("--debiased", "--plan");
    barrow("distance", x, x, "--method", "sinkhorn", "--threshold", 0).assertRefused("--plan");
    options[0] = options[1] = file("long.csv", "1\n".repeat(12_000));
    barrow("distance", options).assertRefused("144000000 entries", "--threshold");
  }

  @Test
  void theDebiasedDivergenceOfATranslateIsItsLengthDespiteAnOutlier() throws IOException {
    Path x = file("x.csv", "v\n0\n1\n3\n");
    Path y = file("y.csv", "v\n2\n-9999\n3\n5\n");
    Object[] options = {"--method", "sinkhorn", "--debiased", "--p", 2, "--reg", 4, "--json"};
    Run run = barrow("distance", x, y, options, "--eps-y", 0.25);
    assertClose(run.number("rescaledDistance"), 2, 1e-6);
    assertThat(run.number("regularisation")).isEqualTo(4);
    assertThat(barrow("batch", x, x, options).number("distance")).isZero();
  }

  @Test
  void aFailedRunLeavesFilesAsTheyWere() throws IOException {
    Path x = file("x.csv", "1\n2\n");
    Path plan = file("plan.csv", "old");
    barrow("distance", x, file("y.csv", "1,2\n"), "--plan", plan)
        .assertRefused("2 numeric columns");
    barrow("distance", x, x, "--plan", plan, "--trimmed", folder.resolve("no/t.csv"))
        .assertRefused("no such file or folder");
    barrow("distance", x, x, "--plan", x).assertRefused("already reads or writes");
    assertThat(plan).hasContent("old");
    assertThat(folder.toFile().list()).containsOnly("x.csv", "y.csv", "plan.csv");
  }

  @Test
  void badOptionsGetOneMessage() throws IOException {
    Path x = file("x.csv", "1\n2\n");
    barrow("distance", x, x, "--eps", 2).assertRefused("between 0 and 1");
    barrow("distance", x, x, "--eps", 0.1, "--eps-y", 0.1).assertRefused("either --eps");
    barrow("distance", x, x, "--p", "two").assertRefused("--p", "two");
    barrow("distance", x, x, "--method", "magic").assertRefused("magic");
    barrow("distance", x, x, "--weights", "w").assertRefused("no file has a column 'w'");
    barrow("distance", x, folder.resolve("absent.csv")).assertRefused("absent.csv", "No such file");
    barrow("distance", x, x, "--reg", 1).assertRefused("--reg needs --method sinkhorn");
    barrow("distance", x, x, "--method", "sinkhorn", "--device", "cuda")
        .assertRefused("barrow-cuda");
    barrow("distance", x).assertRefused("'Y'");
    barrow().assertRefused("subcommand");
  }
}
