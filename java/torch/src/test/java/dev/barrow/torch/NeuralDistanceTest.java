package dev.barrow.torch;

import dev.barrow.Clouds;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.Trimming;
import java.util.Arrays;
import java.util.Random;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NeuralDistanceTest {
  /** Each centre has an equal share of the rows, but the last has {@code last} of them. */
  private static Sample mixture(long seed, double last, double[]... centres) {
    double[][] rows = Clouds.map(Clouds.normal(new Random(seed), 400, 2), value -> 0.5 * value);
    Arrays.setAll(
        rows,
        row ->
            MathArrays.ebeAdd(
                rows[row],
                centres[row < last * 400 ? centres.length - 1 : row % (centres.length - 1)]));
    return Sample.of(rows);
  }

  @ParameterizedTest
  @CsvSource({"0, 0, true, 8", "0.1, 0.1, true, 1e6", "0.2, 0.2, true, 15", "0.1, 0, false, 40"})
  void comesWithinATenthOfTheExactSolver(
      double first, double second, boolean isSymmetric, double far) {
    Sample x = mixture(1, 0.1, new double[] {0, 0}, new double[] {4, 0}, new double[] {-far, far});
    Sample y = mixture(2, 0.3, new double[] {0, 3}, new double[] {5, -2}, new double[] {2, 1});
    Trimming trimming = new Trimming(first, second, isSymmetric);
    Clouds.assertClose(
        NeuralDistance.of(trimming).withSteps(500).estimate(x, y),
        RobustWasserstein.ofOrder(1).trimming(trimming).solve(x, y).distance(),
        0.1);
  }
}
