package dev.barrow.bench;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.hipparchus.util.MathArrays;

/**
 * The level of every test under weights and ties, for docs/tests.md. The property {@code only}
 * chooses tests by a pattern for their names.
 */
final class WeightStudy {
  private static final int TRIALS = Integer.getInteger("trials", 2000);
  private static final String ONLY = System.getProperty("only", ".*");
  private static final int REPLICATES = 19;

  /** Draws one of two samples that stand for the same distribution. */
  private interface Source {
    Sample draw(Random random, int rows, int dimension, boolean isFirst);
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
  private static Sample resamplable(Source source, Random random) {
    Sample sample = source.draw(random, 300, 1, false);
    return sample.effectiveSize() >= 1.5 ? sample : resamplable(source, random);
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

  private static Source mapped(DoubleUnaryOperator change) {
    return (random, n, d, isFirst) -> Sample.of(Draws.mapped(Draws.normal(random, n, d), change));
  }

  private static Map<String, Source> ties() {
    Map<String, Source> sources = new LinkedHashMap<>();
    sources.put("Whole numbers", mapped(Math::rint));
    sources.put("Tenths beside 1,000", mapped(value -> 1000 + Math.rint(10 * value) / 10));
    sources.put("Flags, 12% ones", mapped(value -> value > 1.175 ? 1 : 0));
    sources.put("70% zeros", mapped(value -> Math.max(0, value - 0.524)));
    return sources;
  }

  private static Trial twoSample(TwoSampleTest test, int n, int m, int d) {
    return (source, random) ->
        test.withReplicates(REPLICATES)
            .withSeed(random.nextLong())
            .test(source.draw(random, n, d, true), source.draw(random, m, d, false))
            .pValue();
  }

  private static SmoothInference smooth(Random random) {
    return SmoothWasserstein.withDefaultSigma().withSeed(random.nextLong()).inference(REPLICATES);
  }

  private static Map<String, Trial> twoSampleTrials() {
    Map<String, Trial> trials = new LinkedHashMap<>();
    for (double eps : new double[] {0, 0.1}) {
      TwoSampleTest test = TwoSampleTest.trimming(eps);
      trials.put("Line, ε = " + eps, twoSample(test, 300, 100, 1));
      trials.put("Exact, ε = " + eps, twoSample(test, 60, 20, 4));
      trials.put("Sliced, ε = " + eps, twoSample(test.withProjections(8), 300, 100, 4));
    }
    trials.put(
        "Smooth permutation",
        (source, random) ->
            smooth(random)
                .permutationTest(
                    source.draw(random, 300, 1, true), source.draw(random, 100, 1, false))
                .pValue());
    return trials;
  }

  static void underWeights() {
    Map<String, Trial> trials = twoSampleTrials();
    trials.put(
        "Smooth test of fit",
        (source, random) ->
            smooth(random)
                .goodnessOfFit(resamplable(source, random), GaussianMixture.standard(1))
                .pValue());
    trials.put(
        "Test of the model",
        (source, random) ->
            MinimumSmoothDistance.of(
                    SmoothWasserstein.withDefaultSigma().withSeed(random.nextLong()))
                .fit(resamplable(source, random), Model.gaussian())
                .bootstrap(REPLICATES)
                .modelTest()
                .pValue());
    print(trials, weights());
  }

  static void underTies() {
    Map<String, Trial> trials = twoSampleTrials();
    for (double eps : new double[] {0, 0.1}) {
      IndependenceTest test =
          IndependenceTest.trimming(eps).withProjections(8).withReplicates(REPLICATES);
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
