package dev.barrow;

import static dev.barrow.Clouds.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PairwiseDistancesTest {
  private static final RobustWasserstein EXACT = RobustWasserstein.ofOrder(1);

  private static List<Sample> awkwardSamples(int count) {
    Random random = new Random(count);
    return Stream.generate(() -> Clouds.awkward(random, 30, 3)).limit(count).toList();
  }

  private static Sample line(double... values) {
    return Sample.of(values);
  }

  static Stream<Distance<?>> distances() {
    Sinkhorn sinkhorn = Sinkhorn.ofOrder(2).withRegularisation(0.7).withTolerance(1e-12);
    return Stream.of(Trimming.NONE, Trimming.symmetric(0.2), Trimming.asymmetric(0.3, 0.1))
        .flatMap(trimming ->
            Stream.of(
                EXACT.withMetric(Metric.MANHATTAN).trimming(trimming),
                SlicedWasserstein.ofOrder(2).withProjections(12).withSeed(3).trimming(trimming),
                SlicedWasserstein.ofOrder(1).withRelativeError(0.05).trimming(trimming),
                SlicedWasserstein.ofOrder(1).withDimension(2).withProjections(3).trimming(trimming),
                sinkhorn.trimming(trimming),
                sinkhorn.trimming(trimming).withIterations(2),
                sinkhorn.trimming(trimming).debiased()));
  }

  @ParameterizedTest
  @MethodSource("distances")
  void everyEntryIsThatOfItsOwnSolve(Distance<?> distance) {
    List<Sample> samples = awkwardSamples(5);
    DistanceMatrix matrix = PairwiseDistances.of(distance).solve(samples);
    for (int i = 0; i < samples.size(); i++) {
      for (int j = 0; j < samples.size(); j++) {
        double alone = distance.solve(samples.get(i), samples.get(j)).distance();
        assertThat(Math.pow(matrix.distance(i, j), 2)).isCloseTo(alone * alone, within(1e-10));
      }
    }
  }

  @Test
  void theRowIsTheFirstSampleUnderOneSidedTrimming() {
    DistanceMatrix matrix =
        PairwiseDistances.of(EXACT.trimming(0.5, 0)).solve(List.of(line(0, 100), line(2)));
    assertThat(matrix.distances()).isDeepEqualTo(new double[][] {{0, 1}, {25, 0}});
    assertThat(matrix.isSymmetric()).isFalse();
    matrix.distances()[0][1] = 9;
    matrix.row(0)[1] = 9;
    assertThat(matrix.row(0)).containsExactly(0, 1);
  }

  @Test
  void aMatrixOfSeveralBatchesKeepsItsPlacesAndReportsProgress() {
    List<Sample> points = IntStream.range(0, 70).mapToObj(i -> line(i * i)).toList();
    for (Distance<?> distance : List.of(EXACT, SlicedWasserstein.ofOrder(1))) {
      List<Double> heard = new ArrayList<>();
      DistanceMatrix matrix = PairwiseDistances.of(distance).withProgress(heard::add).solve(points);
      assertThat(IntStream.range(0, 70 * 70))
          .allMatch(at ->
              matrix.distance(at / 70, at % 70)
                  == Math.abs(Math.pow(at / 70, 2) - Math.pow(at % 70, 2)));
      assertThat(heard).isSorted().endsWith(1.0);
    }
  }

  @Test
  void oneRegularisationServesAllPairsWhateverTheirOrder() {
    List<Sample> samples = List.of(line(0, 1e6), line(5), line(0, 10), line(3, 4));
    Sinkhorn sinkhorn = Sinkhorn.ofOrder(1);
    double median = sinkhorn.solve(samples.get(2), samples.get(0)).regularisation();
    DistanceMatrix matrix = PairwiseDistances.of(sinkhorn).solve(samples);
    assertThat(matrix.regularisation()).hasValue(median);
    assertThat(PairwiseDistances.of(sinkhorn.debiased()).solve(samples.reversed()).regularisation())
        .hasValue(median);
    assertThat(matrix.distance(3, 3))
        .isEqualTo(
            sinkhorn.withRegularisation(median).solve(samples.get(3), samples.get(3)).distance())
        .isPositive();
    assertThat(matrix.sigma()).isEmpty();
  }

  @Test
  void singlePointsNeedNoGivenRegularisation() {
    PairwiseDistances job = PairwiseDistances.of(Sinkhorn.ofOrder(2).debiased());
    assertClose(job.solve(List.of(line(0), line(3e-9))).distance(0, 1), 3e-9, 1e-9);
    assertThat(job.solve(List.of(line(1), line(1))).row(0)).containsExactly(0, 0);
  }

  @Test
  void theSmoothDistanceTakesTheLargestDefaultSigma() {
    List<Sample> samples = List.of(line(0, 1, 2), line(0, 30, 70), line(1, 2, 4));
    SmoothWasserstein smooth = SmoothWasserstein.withDefaultSigma();
    DistanceMatrix matrix = PairwiseDistances.of(smooth).solve(samples);
    double sigma = smooth.solve(samples.get(1), samples.get(1)).sigma();
    assertThat(matrix.sigma()).hasValue(sigma);
    assertThat(matrix.distance(2, 0))
        .isEqualTo(
            SmoothWasserstein.withSigma(sigma).solve(samples.get(0), samples.get(2)).distance());
  }

  @Test
  void theThreadsChangeNothing() {
    List<Sample> samples = awkwardSamples(6);
    for (Distance<?> distance :
        List.of(
            SlicedWasserstein.ofOrder(2).trimming(0.1),
            MaxSlicedWasserstein.ofOrder(1).withRestarts(2))) {
      PairwiseDistances job = PairwiseDistances.of(distance);
      try (Device one = Device.openCpu(1)) {
        assertThat(job.on(one).solve(samples).distances())
            .isDeepEqualTo(job.solve(samples).distances());
      }
    }
  }

  @Test
  void failuresNameTheirSamples() {
    List<Sample> samples = List.of(Clouds.sample(1, 20, 2), Clouds.sample(2, 20, 2));
    Sinkhorn hurried = Sinkhorn.ofOrder(1).withRegularisation(1e-3).withMaxIterations(2);
    assertThatThrownBy(() ->
            PairwiseDistances.of(hurried.debiased()).withNames(List.of("a", "b")).solve(samples))
        .isInstanceOf(NotConvergedException.class)
        .hasMessageStartingWith("'a' against 'b': ");
    PairwiseDistances job = PairwiseDistances.of(EXACT.withMetric(Metric.COSINE));
    assertThatThrownBy(() -> job.solve(List.of(line(1), line(2), line(0))))
        .hasMessageStartingWith("the sample at index 2: ")
        .hasMessageContaining("all zeros");
    assertThatThrownBy(() -> job.solve(List.of(line(1), samples.getFirst())))
        .hasMessage("the sample at index 1 has 2 columns, but the sample at index 0 has 1");
    assertThatThrownBy(() -> job.withNames(List.of("a")).solve(samples))
        .hasMessage("there are 1 names for 2 samples");
    assertThatThrownBy(() -> job.solve(List.of())).hasMessageContaining("empty");
    assertThatThrownBy(() -> job.solve(Collections.nCopies(10_001, line(1))))
        .hasMessageContaining("at most 10000 samples");
  }

  @Test
  void anInterruptStopsIt() {
    PairwiseDistances job =
        PairwiseDistances.of(EXACT).withProgress(_ -> Thread.currentThread().interrupt());
    assertThatThrownBy(() -> job.solve(awkwardSamples(100)))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}
