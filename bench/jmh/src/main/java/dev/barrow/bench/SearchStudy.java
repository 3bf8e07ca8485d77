package dev.barrow.bench;

import dev.barrow.GaussianMixture;
import dev.barrow.MaxSlicedWasserstein;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.estimate.MinimumDistance;
import dev.barrow.estimate.Model;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.util.MathArrays;

/**
 * How often the searches find a planted answer, for docs/estimators.md and docs/sliced.md. The
 * properties {@code from} and {@code problems} choose the seeds.
 */
final class SearchStudy {
  private static final int FROM = Integer.getInteger("from", 1000);
  private static final int PROBLEMS = Integer.getInteger("problems", 200);

  private record Problem(String description, BooleanSupplier isSolved) {}

  private SearchStudy() {}

  static void mixtures() {
    solveAll(SearchStudy::mixture);
  }

  static void maxSliced() {
    solveAll(SearchStudy::direction);
  }

  private static void solveAll(Function<Random, Problem> draw) {
    int solved = 0;
    long nanoseconds = 0;
    for (int seed = FROM; seed < FROM + PROBLEMS; seed++) {
      Problem problem = draw.apply(new Random(new SplittableRandom(seed).nextLong()));
      long begin = System.nanoTime();
      boolean isSolved = problem.isSolved().getAsBoolean();
      nanoseconds += System.nanoTime() - begin;
      solved += isSolved ? 1 : 0;
      if (!isSolved) {
        System.out.println("Missed " + seed + ": " + problem.description());
      }
    }
    System.out.printf(
        Locale.ROOT, "Found %d of %d in %.1f s%n", solved, PROBLEMS, nanoseconds / 1e9);
  }

  private static double anyOf(Random random, double... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static Sample perhapsWeighted(double[][] rows, boolean isWeighted, Random random) {
    Sample sample = Sample.of(rows);
    return isWeighted ? sample.withWeights(random.doubles(rows.length, 0.2, 2).toArray()) : sample;
  }

  private static double[] unitVector(Random random, int dimension) {
    double[] vector = Draws.normal(random, 1, dimension)[0];
    return MathArrays.scale(1 / MathArrays.safeNorm(vector), vector);
  }

  /** Replaces the first rows by scattered rows, by a far cluster, or by one repeated row. */
  private static void spoil(double[][] rows, double share, int kind, Random random) {
    double[] far = MathArrays.scale(100, unitVector(random, rows[0].length));
    double spread = new double[] {100, 1, 0}[kind];
    for (int row = 0; row < (int) (share * rows.length); row++) {
      Arrays.setAll(rows[row], axis -> far[axis] + spread * random.nextGaussian());
    }
  }

  /** Turned and stretched clusters, in columns of any units. Each mean must be found. */
  private static Problem mixture(Random random) {
    int count = 2 + random.nextInt(4);
    int dimension = (int) anyOf(random, 1, 2, 2, 3, 5, 10);
    int size = (int) anyOf(random, 600, 1000, 2000, 5000);
    double eps = anyOf(random, 0, 0.05, 0.1, 0.1, 0.15);
    double junk = eps * anyOf(random, 0, 0.5, 0.9);
    int kind = random.nextInt(3);
    // A lighter cluster could not be told from a cluster of junk.
    double least = junk > 0 && kind == 1 ? Math.min(1.3 * eps, 1.0 / count) : 0.06;
    double[] shares =
        MathArrays.normalizeArray(random.doubles(count).map(u -> u * u + 1e-3).toArray(), 1);
    Arrays.setAll(shares, k -> least + (1 - count * least) * shares[k]);
    double[][] means = meansApart(random, count, dimension, anyOf(random, 6, 8, 12));
    double[][] rows = new double[size][];
    List<RealMatrix> shapes =
        IntStream.range(0, count).mapToObj(_ -> shape(random, dimension)).toList();
    for (int row = 0; row < size; row++) {
      int k = 0;
      for (double left = random.nextDouble(); k + 1 < count && left > shares[k]; k++) {
        left -= shares[k];
      }
      rows[row] =
          MathArrays.ebeAdd(means[k], shapes.get(k).operate(Draws.normal(random, 1, dimension)[0]));
    }
    spoil(rows, junk, kind, random);
    double[] units = random.doubles(dimension, -2, 4).map(power -> Math.pow(10, power)).toArray();
    Arrays.setAll(rows, row -> MathArrays.ebeMultiply(rows[row], units));
    Sample sample = perhapsWeighted(rows, random.nextInt(3) == 0, random);
    return new Problem(
        String.format(
            Locale.ROOT,
            "%d x %d, eps %s, junk %.3f of kind %d, shares %s",
            size,
            dimension,
            eps,
            junk,
            kind,
            Arrays.stream(shares).mapToObj(Draws::percent).toList()),
        () -> {
          GaussianMixture found =
              MinimumDistance.trimming(eps).fit(sample, Model.gaussianMixture(count)).parameters();
          return IntStream.range(0, count).allMatch(k -> holds(found, units, means[k], shares[k]));
        });
  }

  /** Some Gaussian must lie within a standard deviation of the mean, and 0.06 of the share. */
  private static boolean holds(GaussianMixture found, double[] units, double[] mean, double share) {
    return IntStream.range(0, found.weights().length)
        .anyMatch(k ->
            MathArrays.distance(MathArrays.ebeDivide(found.mean(k), units), mean) < 1
                && Math.abs(found.weights()[k] - share) < 0.06);
  }

  /** Each mean lies just the gap from an earlier one, and no nearer to any. */
  private static double[][] meansApart(Random random, int count, int dimension, double gap) {
    double[][] means = new double[count][dimension];
    for (int k = 1; k < count; ) {
      double[] tried =
          MathArrays.ebeAdd(
              means[random.nextInt(k)], MathArrays.scale(gap, unitVector(random, dimension)));
      if (Arrays.stream(means, 0, k).allMatch(m -> MathArrays.distance(m, tried) > 0.99 * gap)) {
        means[k++] = tried;
      }
    }
    return means;
  }

  private static RealMatrix shape(Random random, int dimension) {
    return new QRDecomposition(
            MatrixUtils.createRealMatrix(Draws.normal(random, dimension, dimension)))
        .getQ()
        .multiply(
            MatrixUtils.createRealDiagonalMatrix(random.doubles(dimension, 0.5, 1.3).toArray()));
  }

  /** Normal rows that differ along one direction. The search must reach 98% of the value there. */
  private static Problem direction(Random random) {
    int dimension = (int) anyOf(random, 2, 5, 10, 20, 30, 50);
    int size = (int) anyOf(random, 500, 1000, 2000, 5000);
    double eps = anyOf(random, 0, 0, 0.05, 0.1);
    double junk = eps * anyOf(random, 0, 0.9);
    double order = anyOf(random, 1, 2);
    List<String> names = List.of("shifted", "narrower", "wider", "bimodal", "skewed", "peaked");
    int change = random.nextInt(names.size());
    DoubleSupplier along =
        List.<DoubleSupplier>of(
                () -> 0.6 + random.nextGaussian(),
                () -> 0.5 * random.nextGaussian(),
                () -> 1.7 * random.nextGaussian(),
                () -> (random.nextBoolean() ? 0.98 : -0.98) + 0.2 * random.nextGaussian(),
                () -> (Math.pow(random.nextGaussian(), 2) - 1) / Math.sqrt(2),
                () -> random.nextInt(4) == 0 ? 2 * random.nextGaussian() : 0)
            .get(change);
    double[] direction = unitVector(random, dimension);
    double[][] first = Draws.normal(random, size, dimension);
    double[][] second = Draws.normal(random, (int) (size * anyOf(random, 0.6, 1, 1)), dimension);
    for (int row = 0; row < second.length; row++) {
      double step = along.getAsDouble() - MathArrays.linearCombination(second[row], direction);
      second[row] = MathArrays.ebeAdd(second[row], MathArrays.scale(step, direction));
    }
    spoil(first, junk, random.nextInt(3), random);
    spoil(second, junk, random.nextInt(3), random);
    boolean isWeighted = random.nextInt(3) == 0;
    Sample x = perhapsWeighted(first, isWeighted, random);
    Sample y = perhapsWeighted(second, isWeighted, random);
    double planted =
        RobustWasserstein.ofOrder(order)
            .trimming(eps)
            .solve(projected(x, first, direction), projected(y, second, direction))
            .distance();
    return new Problem(
        String.format(
            Locale.ROOT,
            "%d and %d x %d, %s, p %s, eps %s, junk %.3f, weighted %s, planted %.3f",
            size,
            second.length,
            dimension,
            names.get(change),
            order,
            eps,
            junk,
            isWeighted,
            planted),
        () ->
            MaxSlicedWasserstein.ofOrder(order).trimming(eps).solve(x, y).distance()
                >= 0.98 * planted);
  }

  private static Sample projected(Sample sample, double[][] rows, double[] direction) {
    return Sample.of(MatrixUtils.createRealMatrix(rows).operate(direction))
        .withWeights(sample.masses());
  }
}
