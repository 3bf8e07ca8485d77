package dev.barrow;

import static dev.barrow.Clouds.anyOrder;
import static dev.barrow.Clouds.anyTrimming;
import static dev.barrow.Clouds.assertClose;
import static dev.barrow.Clouds.awkward;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RobustWassersteinPropertiesTest {
  private static final double SLACK = 1 + 1e-11;

  /** Three samples and a distance, drawn from one seed. */
  private record Draw(Random random, double p, Sample x, Sample y, Sample z) {
    static Draw of(long seed) {
      Random random = new Random(seed);
      int d = 1 + random.nextInt(3);
      return new Draw(
          random,
          anyOrder(random),
          awkward(random, 70, d),
          awkward(random, 70, d),
          awkward(random, 70, d));
    }

    RobustWasserstein method() {
      return RobustWasserstein.ofOrder(p);
    }

    double distance(double eps, Sample first, Sample second) {
      return method().trimming(eps).solve(first, second).distance();
    }
  }

  @Property(seed = "1")
  void isSymmetric(@ForAll long seed) {
    Draw d = Draw.of(seed);
    double eps = d.random.nextDouble();
    assertClose(d.distance(eps, d.x, d.y), d.distance(eps, d.y, d.x), 1e-11);
  }

  @Property(seed = "2")
  void obeysTheTriangleInequalityWithAddedTrimming(@ForAll long seed) {
    Draw d = Draw.of(seed);
    double first = d.random.nextDouble() / 2;
    double second = d.random.nextDouble() / 2;
    assertThat(d.distance(first + second, d.x, d.y))
        .isLessThanOrEqualTo(SLACK * (d.distance(first, d.x, d.z) + d.distance(second, d.z, d.y)));
  }

  @Property(seed = "3")
  void fallsAtLeastAsFastAsTheMass(@ForAll long seed) {
    Draw d = Draw.of(seed);
    double more = d.random.nextDouble();
    double less = more * d.random.nextDouble();
    assertThat(d.distance(more, d.x, d.y))
        .isLessThanOrEqualTo(
            SLACK * Math.pow((1 - more) / (1 - less), 1 / d.p) * d.distance(less, d.x, d.y));
  }

  @Property(seed = "4")
  void vanishesExactlyFromTheTotalVariationOn(@ForAll long seed) {
    Random random = new Random(seed);
    Sample points = Clouds.sample(seed, 2 + random.nextInt(60), 2);
    Sample x = points.withWeights(random.doubles(points.size()).toArray());
    Sample y = points.withWeights(random.doubles(points.size()).toArray());
    double variation =
        IntStream.range(0, x.size()).mapToDouble(i -> Math.abs(x.mass(i) - y.mass(i))).sum() / 2;
    RobustWasserstein method = RobustWasserstein.ofOrder(anyOrder(random));
    assertThat(method.trimming(variation).solve(x, y).distance()).isZero();
    assertThat(method.trimming(variation * 0.999).solve(x, y).distance()).isPositive();
  }

  @Property(seed = "5")
  void symmetricIsAtMostOneSided(@ForAll long seed) {
    Draw d = Draw.of(seed);
    double eps = d.random.nextDouble();
    assertThat(d.distance(eps, d.x, d.y))
        .isLessThanOrEqualTo(SLACK * d.method().trimming(eps, 0).solve(d.x, d.y).distance());
  }

  @Property(seed = "6")
  void primalEqualsThePapersDual(@ForAll long seed) {
    Draw d = Draw.of(seed);
    Trimming trimming = anyTrimming(d.random);
    Transport transport = d.method().trimming(trimming).solve(d.x, d.y);
    double[] f = transport.firstPotentials();
    double keptX = trimming.isSymmetric() ? 1 : 1 - trimming.first();
    double keptY = trimming.isSymmetric() ? 1 : 1 - trimming.second();
    double[][] costs = costs(d.x, d.y, d.p);
    double[] transform = new double[d.y.size()];
    Arrays.setAll(
        transform,
        j ->
            Math.min(
                max(transport.secondPotentials()),
                IntStream.range(0, f.length)
                    .mapToDouble(i -> costs[i][j] - f[i])
                    .min()
                    .orElseThrow()));
    double dual =
        keptY * (mean(d.x, f) - trimming.first() * max(f))
            + keptX * (mean(d.y, transform) - trimming.second() * max(transform));
    assertThat(dual).isCloseTo(transport.cost(), within(1e-10 * (1 + transport.cost())));
  }

  @Property(seed = "7")
  void rescalingRecoversTheCleanDistance(@ForAll long seed) {
    Random random = new Random(seed);
    double[][] x = Clouds.normal(random, 10 + random.nextInt(60), 2);
    double[][] y = Clouds.normal(random, 10 + random.nextInt(60), 2);
    int badX = random.nextInt(4);
    int badY = random.nextInt(4);
    RobustWasserstein method = RobustWasserstein.ofOrder(anyOrder(random));
    double clean =
        method
            .solve(
                Sample.of(Arrays.copyOfRange(x, badX, x.length)),
                Sample.of(Arrays.copyOfRange(y, badY, y.length)))
            .distance();
    IntStream.range(0, badX).forEach(row -> x[row][0] += 1e7);
    IntStream.range(0, badY).forEach(row -> y[row][1] -= 1e11);
    Transport dirty =
        method
            .trimming((double) badX / x.length, (double) badY / y.length)
            .solve(Sample.of(x), Sample.of(y));
    assertClose(dirty.rescaledDistance(), clean, 1e-11);
    assertThat(Arrays.stream(dirty.trimmedFromSecond()).limit(badY).sum())
        .isCloseTo((double) badY / y.length, within(1e-15));
  }

  @Property(seed = "8")
  void ignoresTranslationRotationAndRowOrderAndScalesWithTheUnit(@ForAll long seed) {
    Random random = new Random(seed);
    // Multiples of 2^-10 stay exact beside the offset.
    double[][] x =
        Clouds.map(Clouds.normal(random, 60, 2), value -> Math.rint(value * 1024) / 1024);
    double[][] y =
        Clouds.map(Clouds.normal(random, 45, 2), value -> Math.rint(value * 1024) / 1024);
    RobustWasserstein method =
        RobustWasserstein.ofOrder(anyOrder(random)).trimming(anyTrimming(random));
    double expected = method.solve(Sample.of(x), Sample.of(y)).distance();
    Collections.shuffle(Arrays.asList(x), random);
    double unit = Math.pow(10, random.nextInt(400) - 200);
    double angle = random.nextDouble();
    assertClose(method.solve(shifted(x, 1.7e12), shifted(y, 1.7e12)).distance(), expected, 1e-11);
    assertClose(
        method.solve(turned(x, angle, unit), turned(y, angle, unit)).distance(),
        unit * expected,
        1e-11);
  }

  @Property(seed = "9")
  void everySolverAndFormOfInputAgrees(@ForAll long seed) {
    Draw d = Draw.of(seed);
    RobustWasserstein method = d.method().trimming(anyTrimming(d.random));
    double expected = method.withSolver(RobustWasserstein.Solver.LEMON).solve(d.x, d.y).distance();
    double[][] costs = costs(d.x, d.y, d.p);
    int m = d.y.size();
    int[] pairs = IntStream.range(0, d.x.size() * m).toArray();
    SparseCosts sparse =
        SparseCosts.of(
            d.x.size(),
            m,
            Arrays.stream(pairs).map(k -> k / m).toArray(),
            Arrays.stream(pairs).map(k -> k % m).toArray(),
            Arrays.stream(costs).flatMapToDouble(Arrays::stream).toArray());
    assertClose(method.solve(d.x, d.y).distance(), expected, 1e-10);
    assertClose(method.prepare(d.x).solve(d.y).distance(), expected, 1e-10);
    assertClose(
        method.solve(CostMatrix.of(costs).withWeights(masses(d.x), masses(d.y))).distance(),
        expected,
        1e-10);
    assertClose(
        method.solve(sparse.withWeights(masses(d.x), masses(d.y))).distance(), expected, 1e-10);
  }

  private static Sample shifted(double[][] points, double offset) {
    return Sample.of(Clouds.map(points, value -> value + offset));
  }

  private static Sample turned(double[][] points, double angle, double unit) {
    double cos = unit * Math.cos(angle);
    double sin = unit * Math.sin(angle);
    return Sample.of(
        Arrays.stream(points)
            .map(v -> new double[] {cos * v[0] - sin * v[1], sin * v[0] + cos * v[1]})
            .toArray(double[][]::new));
  }

  private static double[][] costs(Sample x, Sample y, double p) {
    double[][] costs = new double[x.size()][y.size()];
    for (int i = 0; i < x.size(); i++) {
      for (int j = 0; j < y.size(); j++) {
        for (int axis = 0; axis < x.dimension(); axis++) {
          costs[i][j] += Math.pow(x.get(i, axis) - y.get(j, axis), 2);
        }
        costs[i][j] = Math.pow(costs[i][j], p / 2);
      }
    }
    return costs;
  }

  private static double[] masses(Sample sample) {
    return IntStream.range(0, sample.size()).mapToDouble(sample::mass).toArray();
  }

  private static double mean(Sample sample, double[] values) {
    return IntStream.range(0, values.length).mapToDouble(i -> sample.mass(i) * values[i]).sum();
  }

  private static double max(double[] values) {
    return Arrays.stream(values).max().orElseThrow();
  }
}
