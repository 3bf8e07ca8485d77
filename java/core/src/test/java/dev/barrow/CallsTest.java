package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every distance promises of batches, threads, progress and interruption. */
@Timeout(120)
class CallsTest {
  static List<Distance<?>> distances() {
    return List.of(
        RobustWasserstein.ofOrder(2).trimming(0.1),
        Sinkhorn.ofOrder(2).trimming(0.1),
        Sinkhorn.ofOrder(1).withIterations(3).debiased(),
        SlicedWasserstein.ofOrder(2).trimming(0.1).withProjections(20),
        MaxSlicedWasserstein.ofOrder(1).withRestarts(2),
        SmoothWasserstein.withDefaultSigma().withTolerance(0.5));
  }

  /** Each would run for far longer than the test's time limit. */
  static List<Distance<?>> endlessDistances() {
    return List.of(
        RobustWasserstein.ofOrder(2),
        Sinkhorn.ofOrder(2),
        SlicedWasserstein.ofOrder(2).withProjections(100_000),
        MaxSlicedWasserstein.ofOrder(2).withDimension(8),
        SmoothWasserstein.withSigma(1));
  }

  @ParameterizedTest
  @MethodSource("distances")
  void aBatchGivesEachPairItsOwnResultOrFailure(Distance<?> distance) {
    List<SamplePair> pairs = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      pairs.add(
          new SamplePair(Clouds.sample(i, 5 + 7 * i, 3), Clouds.sample(-i, 40, i == 4 ? 2 : 3)));
    }
    List<? extends Outcome<? extends Score>> outcomes = distance.solveAll(pairs);
    assertThat(outcomes.get(4).failure()).containsInstanceOf(IllegalArgumentException.class);
    for (int i = 0; i < pairs.size(); i++) {
      if (i != 4) {
        assertThat(outcomes.get(i).get().cost())
            .isEqualTo(distance.solve(pairs.get(i).first(), pairs.get(i).second()).cost());
      }
    }
    assertThat(distance.solveAll(List.of())).isEmpty();
  }

  @Test
  void aBatchLongerThanOneNativeCallKeepsItsOrder() {
    Prepared<Transport> origin = RobustWasserstein.ofOrder(1).prepare(Sample.of(new double[2], 2));
    List<Outcome<Transport>> outcomes =
        origin.solveAll(
            IntStream.range(0, 9000).mapToObj(i -> Sample.of(new double[] {i, 0}, 2)).toList());
    assertThat(IntStream.range(0, 9000)).allMatch(i -> outcomes.get(i).get().cost() == i);
  }

  @ParameterizedTest
  @MethodSource("distances")
  void threadsShareAPreparedReferenceAndASmallBudget(Distance<?> distance) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try (Device device = Device.openCpu(2, 4 << 20);
        Device serial = Device.openCpu(1)) {
      Sample reference = Clouds.sample(0, 500, 4);
      Prepared<?> prepared = distance.on(device).prepare(reference);
      List<Callable<Double>> calls = new ArrayList<>();
      for (int i = 0; i < 16; i++) {
        Sample window = Clouds.sample(1 + i % 2, 300, 4);
        calls.add(() -> prepared.solve(window).cost());
      }
      List<Future<Double>> costs = threads.invokeAll(calls);
      for (int i = 0; i < costs.size(); i++) {
        assertThat(costs.get(i).get())
            .isEqualTo(
                distance
                    .on(serial)
                    .prepare(reference)
                    .solve(Clouds.sample(1 + i % 2, 300, 4))
                    .cost());
      }
    } finally {
      threads.shutdown();
    }
  }

  @ParameterizedTest
  @MethodSource("distances")
  void progressRisesToOneOnTheCallingThread(Distance<?> distance) {
    Thread caller = Thread.currentThread();
    List<Double> heard = new ArrayList<>();
    distance
        .withProgress(fraction -> heard.add(Thread.currentThread() == caller ? fraction : -1))
        .solve(Clouds.sample(1, 4000, 8), Clouds.sample(2, 4000, 8));
    assertThat(heard).isSorted().endsWith(1.0).doesNotContain(-1.0);
  }

  @ParameterizedTest
  @MethodSource("endlessDistances")
  void anInterruptStopsALongCall(Distance<?> distance) {
    Sample x = Clouds.sample(1, 300_000, 16);
    Sample y = Clouds.sample(2, 300_000, 16);
    assertThatThrownBy(
            () -> distance.withProgress(_ -> Thread.currentThread().interrupt()).solve(x, y))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aListenerThatThrowsStopsLemon() {
    RobustWasserstein lemon =
        RobustWasserstein.ofOrder(2)
            .withSolver(RobustWasserstein.Solver.LEMON)
            .withProgress(fraction -> {
              throw new ArithmeticException("at " + fraction);
            });
    assertThatThrownBy(() -> lemon.solve(Clouds.sample(1, 2000, 2), Clouds.sample(2, 2000, 2)))
        .hasMessage("at 0.0");
  }

  @Test
  void aClosedDeviceRefusesWorkAndTheDefaultOneCannotBeClosed() {
    Sample x = Clouds.sample(1, 3, 2);
    Device device = Device.openCpu(1);
    device.close();
    device.close();
    assertThatThrownBy(() -> RobustWasserstein.ofOrder(1).on(device).solve(x, x))
        .hasMessage("the device is closed");
    Device.cpu().close();
    assertThat(RobustWasserstein.ofOrder(1).solve(x, x).cost()).isZero();
  }
}
