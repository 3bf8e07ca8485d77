package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barrow.internal.nearest.LowerBounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NearestSamplesTest {
  /** A distance, and samples with ties, weights, far outliers, an odd unit and an offset. */
  private record Draw(Random random, RobustWasserstein exact, int d, double unit, double offset) {
    static Draw of(long seed) {
      Random random = new Random(seed * 0x9e3779b97f4a7c15L);
      RobustWasserstein exact =
          RobustWasserstein.ofOrder(random.nextInt(8) == 0 ? 40 : Clouds.anyOrder(random))
              .trimming(Clouds.anyTrimming(random))
              .withMetric(random.nextBoolean() ? Metric.EUCLIDEAN : pick(random, Metric.values()));
      return new Draw(
          random,
          exact,
          1 + random.nextInt(4),
          pick(random, 1.0, 1.0, 1e-150, 1e120),
          pick(random, 0.25, 0.25, 1e9));
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
      return choices[random.nextInt(choices.length)];
    }

    Sample sample() {
      return sample(pick(random, 2, 20, 40));
    }

    Sample sample(int mostRows) {
      Sample plain = Clouds.awkward(random, mostRows, d);
      double[] shift = random.ints(d, -2, 3).asDoubleStream().toArray();
      double[] values = plain.toArray();
      double far = pick(random, 0.0, 0.0, 1e4, -1e15, 1e100);
      for (int i = 0; i < values.length; i++) {
        values[i] = unit * (values[i] + shift[i % d] + offset + (i / d % 10 == 9 ? far : 0));
      }
      return plain.withRows(values);
    }
  }

  private static void assertMatchesBruteForce(
      Ranking found, Distance<?> distance, Sample query, List<Sample> candidates, int count) {
    double[] all =
        distance.prepare(query).solveAll(candidates).stream()
            .mapToDouble(outcome -> outcome.get().distance())
            .toArray();
    List<Integer> nearest =
        IntStream.range(0, all.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> all[i]))
            .limit(count)
            .toList();
    assertThat(found.indices()).containsExactly(nearest.toArray(Integer[]::new));
    assertThat(found.distances())
        .containsExactly(nearest.stream().mapToDouble(i -> all[i]).toArray());
    assertThat(found.solved() + found.skipped()).isEqualTo(all.length);
  }

  @Property(seed = "1", tries = 1000)
  void noBoundExceedsTheDistance(@ForAll long seed) {
    Draw draw = Draw.of(seed);
    Sample x = draw.sample();
    Sample y = draw.random.nextInt(10) == 0 ? x : draw.sample();
    double distance = draw.exact.solve(x, y).distance();
    LowerBounds bounds = new LowerBounds(draw.exact.settings.measure());
    LowerBounds.Summary first = bounds.ofFirst(x.rows());
    LowerBounds.Summary second = bounds.ofSecond(y.rows());
    assertThat(bounds.byQuantiles(first, second)).isBetween(0.0, distance);
    if (bounds.hasNeighbourBound(draw.d)) {
      double scale = (distance > 0 ? distance : draw.unit) * Draw.pick(draw.random, 1e-9, 1.0, 1e9);
      assertThat(bounds.byNeighbours(first, second, scale, draw.exact.settings.run(0)))
          .isBetween(0.0, distance);
    }
  }

  @Property(seed = "2", tries = 100)
  void findsWhatSolvingEveryCandidateFinds(@ForAll long seed) {
    Draw draw = Draw.of(seed);
    // Only larger samples get the bound by neighbours.
    Supplier<Sample> source = draw.random.nextInt(4) == 0 ? () -> draw.sample(400) : draw::sample;
    List<Sample> candidates = new ArrayList<>(Stream.generate(source).limit(20).toList());
    candidates.addAll(List.copyOf(candidates.subList(0, 8)));
    Sample query = draw.random.nextInt(4) == 0 ? candidates.get(3) : source.get();
    int count = Draw.pick(draw.random, 1, 2, 5, 100);
    Ranking found = NearestSamples.of(draw.exact).withCount(count).fit(candidates).apply(query);
    assertMatchesBruteForce(found, draw.exact, query, candidates, count);
  }

  /** Each has its own draws, and a tenth of far outliers. */
  private static List<Sample> drifting(int count, int dimension, double step) {
    return IntStream.range(0, count)
        .mapToObj(i -> {
          double[][] rows = Clouds.normal(new Random(i), 130 + i % 7, dimension);
          for (int row = 0; row < rows.length; row++) {
            for (int axis = 0; axis < dimension; axis++) {
              rows[row][axis] += row < 13 ? 1e6 * (i + 1) : step * i;
            }
          }
          return Sample.of(rows);
        })
        .toList();
  }

  @Test
  void mostSolvesAreSkippedDespiteOutliersAtAnyThreadCount() {
    for (int dimension : new int[] {1, 3, 20}) {
      List<Sample> samples = drifting(61, dimension, 0.2 / Math.sqrt(dimension));
      List<Sample> candidates = samples.subList(1, 61);
      RobustWasserstein exact = RobustWasserstein.ofOrder(2).trimming(0.15);
      List<Double> heard = new ArrayList<>();
      NearestSamples search = NearestSamples.of(exact).withCount(3);
      SampleIndex index = search.withProgress(heard::add).fit(candidates);
      heard.clear();
      Ranking found = index.apply(samples.getFirst());
      assertMatchesBruteForce(found, exact, samples.getFirst(), candidates, 3);
      assertThat(found.skipped()).isGreaterThan(40);
      assertThat(heard).isSorted().endsWith(1.0);
      try (Device one = Device.openCpu(1)) {
        assertThat(search.on(one).fit(candidates).apply(samples.getFirst()).solved())
            .isEqualTo(found.solved());
      }
    }
  }

  @Test
  void aMethodWithoutBoundsSolvesEveryCandidate() {
    List<Sample> samples = drifting(7, 2, -1);
    for (Distance<?> distance :
        List.of(
            SlicedWasserstein.ofOrder(1).trimming(0.1),
            Sinkhorn.ofOrder(2).trimming(0.2).debiased(),
            RobustWasserstein.ofOrder(1).trimming(1))) {
      Ranking found = NearestSamples.of(distance).fit(samples).apply(samples.get(4));
      assertMatchesBruteForce(found, distance, samples.get(4), samples, 5);
      assertThat(found.skipped()).isZero();
    }
  }

  @Test
  void badInputIsNamedAndAnInterruptStopsAQuery() {
    NearestSamples search = NearestSamples.of(RobustWasserstein.ofOrder(1));
    List<Sample> samples = drifting(3, 2, 1);
    assertThatThrownBy(() -> search.withCount(0)).hasMessageContaining("at least 1");
    assertThatThrownBy(() -> search.fit(List.of())).hasMessageContaining("empty");
    SampleIndex index = search.withNames(List.of("a", "b", "c")).fit(samples);
    assertThatThrownBy(() -> index.apply(Clouds.sample(1, 5, 3)))
        .hasMessage("'a' has 2 columns, but the query has 3");
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> index.apply(samples.getFirst()))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}
