package dev.barrow.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.hipparchus.stat.regression.SimpleRegression;
import org.hipparchus.util.MathArrays;

/** Seeded data for the studies. */
final class Draws {
  private Draws() {}

  static double[][] normal(RandomGenerator random, int rows, int dimension) {
    double[][] points = new double[rows][dimension];
    for (double[] point : points) {
      Arrays.setAll(point, _ -> random.nextGaussian());
    }
    return points;
  }

  /** Moves the first {@code share} of the rows along the first axis. */
  static double[][] moved(double[][] rows, double share, double shift) {
    for (int row = 0; row < Math.round(share * rows.length); row++) {
      rows[row][0] += shift;
    }
    return rows;
  }

  /** Makes the first {@code share} of the rows equal to {@code place} times the first axis. */
  static double[][] filled(double[][] rows, double share, double place) {
    for (int row = 0; row < Math.round(share * rows.length); row++) {
      Arrays.fill(rows[row], 0);
      rows[row][0] = place;
    }
    return rows;
  }

  static double[][] mapped(double[][] rows, DoubleUnaryOperator change) {
    for (double[] row : rows) {
      Arrays.setAll(row, axis -> change.applyAsDouble(row[axis]));
    }
    return rows;
  }

  /** Turns normal rows into those of Student's t with so many degrees of freedom. */
  static double[][] heavyTailed(double[][] rows, int degrees, Random random) {
    for (double[] row : rows) {
      double spread = MathArrays.safeNorm(normal(random, 1, degrees)[0]) / Math.sqrt(degrees);
      MathArrays.scaleInPlace(1 / spread, row);
    }
    return rows;
  }

  /** Returns the mean of a trial's result over seeds, each with a generator of its own. */
  static double mean(int trials, ToDoubleFunction<Random> trial) {
    return means(trials, random -> new double[] {trial.applyAsDouble(random)})[0];
  }

  static double[] means(int trials, Function<Random, double[]> trial) {
    return MathArrays.scale(
        1.0 / trials,
        IntStream.range(0, trials)
            .parallel()
            .mapToObj(seed -> trial.apply(new Random(new SplittableRandom(seed).nextLong())))
            .reduce(MathArrays::ebeAdd)
            .orElseThrow());
  }

  /** The least-squares slope on two logarithmic axes. */
  static double logSlope(double[] sizes, double[] values) {
    SimpleRegression line = new SimpleRegression();
    for (int i = 0; i < sizes.length; i++) {
      line.addData(Math.log(sizes[i]), Math.log(values[i]));
    }
    return line.getSlope();
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  static void printRow(List<String> cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }
}
