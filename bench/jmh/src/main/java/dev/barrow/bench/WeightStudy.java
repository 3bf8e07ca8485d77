package dev.barrow.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingDouble;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.SmoothInference;
import dev.barrow.SmoothWasserstein;
import dev.barrow.estimate.MinimumSmoothDistance;
import dev.barrow.estimate.Model;
import dev.barrow.hypothesis.IndependenceTest;
import dev.barrow.hypothesis.TwoSampleTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.special.Erf;
import org.hipparchus.util.MathArrays;

/**
 * The level of every test under weights and ties, for docs/tests.md. The properties {@code only}
 * and {@code columns} choose tests and data by a pattern for their names.
 */
final class WeightStudy {
  private static final int TRIALS = Integer.getInteger("trials", 2000);
  private static final String ONLY = System.getProperty("only", ".*");
  private static final String COLUMNS = System.getProperty("columns", ".*");

  /** With fewer, the larger of two p-values would be careful by chance alone. */
  private static final int REPLICATES = 99;

  /** Without weights, a permutation test has only one p-value. */
  private static final int PLAIN_PERMUTATIONS = 19;

  /** Draws one of two samples that stand for the same distribution. */
  private interface Source {
    Sample draw(Random random, int rows, int dimension, boolean isFirst);

    /** Returns the distribution of one column. */
    default GaussianMixture law() {
      return GaussianMixture.standard(1);
    }

    /** Returns a model that holds it. */
    default Model<?> model() {
      return Model.gaussian();
    }
  }

  /** Normal values after a change that ties them. */
  private record Tied(DoubleUnaryOperator change) implements Source {
    private static final int QUANTILES = 20_000;

    @Override
    public Sample draw(Random random, int rows, int dimension, boolean isFirst) {
      return Sample.of(Draws.mapped(Draws.normal(random, rows, dimension), change));
    }

    /** Point masses, into which the values of each twentieth are gathered. */
    @Override
    public GaussianMixture law() {
      Collection<DoubleSummaryStatistics> points =
          IntStream.range(0, QUANTILES)
              .mapToDouble(i -> Math.sqrt(2) * Erf.erfInv((2.0 * i + 1) / QUANTILES - 1))
              .mapToObj(change::applyAsDouble)
              .collect(groupingBy(value -> Math.round(20 * value), summarizingDouble(v -> v)))
              .values();
      return GaussianMixture.of(
          points.stream().mapToDouble(DoubleSummaryStatistics::getCount).toArray(),
          points.stream().map(each -> new double[] {each.getAverage()}).toArray(double[][]::new),
          new double[points.size()][1][1]);
    }

    /** Its parameter shifts the changed values. */
    @Override
    public Model<?> model() {
      return Model.of(
          new double[1],
          (shift, rows, seed) ->
              Draws.mapped(
                  Draws.normal(new Random(seed), rows, 1),
                  value -> change.applyAsDouble(value) + shift[0]));
    }
  }

  /** Returns a p-value. */
  private interface Trial {
    double run(Source source, Random random);
  }

  private WeightStudy() {}

  private static Sample weighted(double[][] rows, ToDoubleFunction<double[]> weightOf) {
    return Sample.of(rows).withWeights(Arrays.stream(rows).mapToDouble(weightOf).toArray());
  }

  private static Sample lognormal(Random random, int rows, int dimension, double spread) {
    return weighted(
        Draws.normal(random, rows, dimension), row -> Math.exp(spread * random.nextGaussian()));
  }

  /** The bootstrap refuses a sample that is nearly one row. */
  private static Sample resamplable(Source source, Random random, int rows, boolean isFirst) {
    Sample sample = source.draw(random, rows, 1, isFirst);
    return sample.effectiveSize() >= 1.5 ? sample : resamplable(source, random, rows, isFirst);
  }

  private static Map<String, Source> weights() {
    Map<String, Source> sources = new LinkedHashMap<>();
    sources.put("Lognormal(0, 1)", (random, n, d, isFirst) -> lognormal(random, n, d, 1));
    sources.put("Lognormal(0, 2)", (random, n, d, isFirst) -> lognormal(random, n, d, 2));
    sources.put(
        "The same, adding up to 1",
        (random, n, d, isFirst) -> {
          Sample sample = lognormal(random, n, d, 2);
          return sample.withWeights(MathArrays.normalizeArray(sample.masses(), 1));
        });
    sources.put(
        "Only the first has them",
        (random, n, d, isFirst) -> lognormal(random, n, d, isFirst ? 2 : 0));
    sources.put(
        "Only the second has them",
        (random, n, d, isFirst) -> lognormal(random, n, d, isFirst ? 0 : 2));
    // Rows around −e₁ / 2 with these weights stand for the standard normal distribution.
    sources.put(
        "The second's undo a shift",
        (random, n, d, isFirst) ->
            weighted(
                Draws.moved(Draws.normal(random, n, d), 1, isFirst ? 0 : -0.5),
                row -> isFirst ? 1 : Math.exp(row[0] / 2)));
    return sources;
  }

  private static Map<String, Source> ties() {
    Map<String, Source> sources = new LinkedHashMap<>();
    sources.put("Whole numbers", new Tied(Math::rint));
    sources.put("Tenths beside 1,000", new Tied(value -> 1000 + Math.rint(10 * value) / 10));
    sources.put("Flags, 12% ones", new Tied(value -> value > 1.175 ? 1 : 0));
    sources.put("70% zeros", new Tied(value -> Math.max(0, value - 0.524)));
    return sources;
  }

  private static Trial twoSample(TwoSampleTest test, int n, int m, int d) {
    return (source, random) ->
        test.withSeed(random.nextLong())
            .test(source.draw(random, n, d, true), source.draw(random, m, d, false))
            .pValue();
  }

  private static SmoothInference smooth(Random random, int replicates) {
    return SmoothWasserstein.withDefaultSigma().withSeed(random.nextLong()).inference(replicates);
  }

  private static Map<String, Trial> commonTrials(int permutations) {
    Map<String, Trial> trials = new LinkedHashMap<>();
    for (double eps : new double[] {0, 0.1}) {
      TwoSampleTest test = TwoSampleTest.trimming(eps).withReplicates(permutations);
      trials.put("Line, ε = " + eps, twoSample(test, 300, 100, 1));
      trials.put("Exact, ε = " + eps, twoSample(test, 60, 20, 4));
      trials.put("Sliced, ε = " + eps, twoSample(test.withProjections(8), 300, 100, 4));
    }
    trials.put(
        "Smooth permutation",
        (source, random) ->
            smooth(random, permutations)
                .permutationTest(
                    source.draw(random, 300, 1, true), source.draw(random, 100, 1, false))
                .pValue());
    trials.put(
        "Smooth interval excludes 0",
        (source, random) -> {
          Sample first = resamplable(source, random, 300, true);
          Sample second = resamplable(source, random, 100, false);
          return smooth(random, REPLICATES).interval(first, second, 0.95).lower() > 0 ? 0 : 1;
        });
    Map<Source, GaussianMixture> laws = new ConcurrentHashMap<>();
    trials.put(
        "Smooth test of fit",
        (source, random) ->
            smooth(random, REPLICATES)
                .goodnessOfFit(
                    resamplable(source, random, 300, false),
                    laws.computeIfAbsent(source, Source::law))
                .pValue());
    trials.put(
        "Test of the model",
        (source, random) ->
            MinimumSmoothDistance.of(
                    SmoothWasserstein.withDefaultSigma().withSeed(random.nextLong()))
                .fit(resamplable(source, random, 300, false), source.model())
                .bootstrap(REPLICATES)
                .modelTest()
                .pValue());
    return trials;
  }

  static void underWeights() {
    print(commonTrials(REPLICATES), weights());
  }

  static void underTies() {
    Map<String, Trial> trials = commonTrials(PLAIN_PERMUTATIONS);
    for (double eps : new double[] {0, 0.1}) {
      IndependenceTest test =
          IndependenceTest.trimming(eps).withProjections(8).withReplicates(PLAIN_PERMUTATIONS);
      trials.put(
          "Independence, ε = " + eps,
          (source, random) ->
              test.withSeed(random.nextLong())
                  .test(source.draw(random, 100, 1, true), source.draw(random, 100, 2, true))
                  .pValue());
    }
    print(trials, ties());
  }

  private static void print(Map<String, Trial> trials, Map<String, Source> sources) {
    sources.keySet().removeIf(name -> !name.matches(COLUMNS));
    List<String> names = new ArrayList<>(List.of("Test"));
    names.addAll(sources.keySet());
    Draws.printRow(names);
    trials.keySet().removeIf(name -> !name.matches(ONLY));
    trials.forEach((name, trial) -> {
      List<String> cells = new ArrayList<>(List.of(name));
      for (Source source : sources.values()) {
        cells.add(
            Draws.percent(Draws.mean(TRIALS, random -> trial.run(source, random) <= 0.05 ? 1 : 0)));
      }
      Draws.printRow(cells);
    });
  }
}
