package dev.barrow.cli;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.Case;
import dev.barrow.Clouds;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class SmoothCommandTest extends CommandTest {
  private Object[] files(double[][] x, double[] a, double[][] y) throws IOException {
    return new Object[] {
      weighted("x.csv", x, a), weighted("y.csv", y, null), "--weights", "w", "--json"
    };
  }

  @ParameterizedTest
  @MethodSource("dev.barrow.Case#smooth")
  void matchesTheReferenceValues(Case known) throws IOException {
    Run run = barrow("smooth", files(known.x(), known.a(), known.y()), "--sigma", known.sigma());
    assertClose(run.number("distance"), known.distance(), known.tolerance());
  }

  @Test
  void aShiftIsFoundAndTooLittleSmoothingGetsATestButNoInterval() throws IOException {
    double[][] x = Clouds.normal(new Random(1), 200, 2);
    Object[] files =
        files(x, null, Clouds.map(Clouds.normal(new Random(2), 150, 2), value -> value + 1));
    JsonNode smooth = barrow("smooth", files, "--bootstrap", 99).json();
    assertThat(Math.sqrt(2))
        .isBetween(smooth.at("/interval/0").doubleValue(), smooth.at("/interval/1").doubleValue());
    assertThat(smooth.at("/interval/0").doubleValue()).isGreaterThan(0.5);
    barrow("smooth", files, "--sigma", 0.1, "--bootstrap", 99)
        .assertRefused("too small for the bootstrap", "at least");
    assertThat(barrow("test", files, "--sigma", 0.1, "--replicates", 19).number("pValue"))
        .isEqualTo(0.05);
    barrow("smooth", files, "--bootstrap", 5).assertRefused("at least 19 replicates");
    barrow("test", files, "--sigma", 0).assertRefused("sigma must be positive");
  }
}
