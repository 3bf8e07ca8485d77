package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;

/** Seeded data for tests, and checks that many of them share. */
public final class Clouds {
  private Clouds() {}

  public static double[][] normal(Random random, int rows, int dimension) {
    double[][] points = new double[rows][dimension];
    for (double[] point : points) {
      Arrays.setAll(point, _ -> random.nextGaussian());
    }
    return points;
  }

  public static Sample sample(long seed, int rows, int dimension) {
    return Sample.of(normal(new Random(seed), rows, dimension));
  }

  /** Normal values with lognormal(0, 2) weights. */
  public static Sample unevenlyWeighted(Random random, int rows) {
    return Sample.of(normal(random, rows, 1))
        .withWeights(random.doubles(rows).map(_ -> Math.exp(2 * random.nextGaussian())).toArray());
  }

  public static double[][] map(double[][] points, DoubleUnaryOperator change) {
    return Arrays.stream(points)
        .map(point -> Arrays.stream(point).map(change).toArray())
        .toArray(double[][]::new);
  }

  /** Up to {@code mostRows} rows, which may lie on a coarse grid and may have zero weights. */
  public static Sample awkward(Random random, int mostRows, int dimension) {
    double[][] points = normal(random, 1 + random.nextInt(mostRows), dimension);
    Sample sample = Sample.of(random.nextBoolean() ? points : map(points, Math::rint));
    if (random.nextBoolean()) {
      return sample;
    }
    double[] weights = random.doubles(points.length).map(w -> Math.max(0, w - 0.2)).toArray();
    weights[0] = 1;
    return sample.withWeights(weights);
  }

  public static Trimming anyTrimming(Random random) {
    double[] shares = {0, 0.1, 0.25, 1.0 / 3, 0.9 * random.nextDouble()};
    double first = shares[random.nextInt(shares.length)];
    return random.nextBoolean()
        ? Trimming.symmetric(first)
        : Trimming.asymmetric(first, shares[random.nextInt(shares.length)]);
  }

  public static double anyOrder(Random random) {
    return new double[] {1, 1.5, 2, 3}[random.nextInt(4)];
  }

  public static void assertClose(double actual, double expected, double relative) {
    assertThat(actual).isCloseTo(expected, within(relative * Math.abs(expected)));
  }

  /** Compares a gradient with central differences of {@code value}. */
  public static void assertGradient(
      double[][] x, double[][] y, Gradient gradient, ToDoubleBiFunction<Sample, Sample> value) {
    double step = 1e-6;
    for (int side = 0; side < 2; side++) {
      double[][] points = side == 0 ? x : y;
      double[] claimed = side == 0 ? gradient.first() : gradient.second();
      for (int i = 0; i < claimed.length; i++) {
        double[] row = points[i / x[0].length];
        int axis = i % row.length;
        double original = row[axis];
        row[axis] = original + step;
        double above = value.applyAsDouble(Sample.of(x), Sample.of(y));
        row[axis] = original - step;
        double below = value.applyAsDouble(Sample.of(x), Sample.of(y));
        row[axis] = original;
        assertThat(claimed[i]).isCloseTo((above - below) / (2 * step), within(1e-6));
      }
    }
  }
}
