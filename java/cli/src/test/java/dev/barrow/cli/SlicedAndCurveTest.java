package dev.barrow.cli;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SlicedAndCurveTest extends CommandTest {
  @Test
  void slicedMethodsTakeTheirOptions() throws IOException {
    Object[] files = {file("x.csv", "a,b,c\n0,0,0\n"), file("y.csv", "c,b,a\n0,3,4\n"), "--json"};
    Run sliced = barrow("distance", files, "--method", "sliced", "--p", 2, "--projections", 24);
    assertClose(sliced.number("cost"), 25.0 / 3, 1e-12);
    assertThat(sliced.number("projections")).isEqualTo(24);
    assertThat(barrow("distance", files, "--method", "sliced", "--seed", 1).number("distance"))
        .isNotEqualTo(barrow("distance", files, "--method", "sliced").number("distance"));
    JsonNode best = barrow("distance", files, "--method", "max-sliced").json();
    assertClose(best.get("distance").doubleValue(), 5, 1e-12);
    assertClose(Math.abs(best.at("/frame/0/0").doubleValue()), 0.8, 1e-6);
    assertThat(best.at("/columns/0").asString()).isEqualTo("a");
    barrow("distance", files, "--method", "sliced", "--k", 4).assertRefused("k = 4");
    barrow("distance", files, "--k", 2).assertRefused("--k needs --method sliced or max-sliced");
  }

  @Test
  void theCurveFindsTheExamplesOneBadRow() throws IOException {
    Path examples = Path.of(System.getProperty("barrow.root"), "examples");
    Object[] files = {examples.resolve("before.csv"), examples.resolve("after.csv")};
    JsonNode curve = barrow("curve", files, "--json").json();
    assertClose(curve.get("elbow").doubleValue(), 0.005, 1e-12);
    assertThat(curve.get("shareX").doubleValue()).isZero();
    assertThat(curve.get("eps").size()).isEqualTo(curve.get("cost").size());
    assertClose(
        curve.at("/cost/0").doubleValue(),
        barrow("distance", files, "--json").number("cost"),
        1e-12);
    assertThat(barrow("curve", files).out()).containsPattern("elbow +0.005\n");
  }
}
