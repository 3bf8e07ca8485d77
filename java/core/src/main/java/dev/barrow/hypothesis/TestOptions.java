package dev.barrow.hypothesis;

import dev.barrow.Device;
import dev.barrow.Distance;
import dev.barrow.Outcome;
import dev.barrow.RobustWasserstein;
import dev.barrow.SamplePair;
import dev.barrow.Score;
import dev.barrow.SlicedWasserstein;
import dev.barrow.TrimmedDistance;
import dev.barrow.Trimming;
import dev.barrow.access.Internals;
import dev.barrow.internal.Run;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The options that both tests have. */
record TestOptions(
    double eps,
    double order,
    Statistic statistic,
    int projections,
    int replicates,
    boolean isConservative,
    Run run) {

  static TestOptions trimming(double eps) {
    if (!(eps >= 0 && eps <= 0.25)) {
      throw new IllegalArgumentException("a test's eps must lie between 0 and 0.25, but is " + eps);
    }
    return new TestOptions(
        eps, 1, Statistic.AUTOMATIC, 128, 999, false, Internals.runOn(Device.cpu()));
  }

  Statistic settled(boolean prefersExact) {
    return statistic.isExact(prefersExact) ? Statistic.EXACT : Statistic.SLICED;
  }

  /** The sliced one draws its lines from the seed. */
  Distance<?> distance(Statistic settled, Trimming trimming) {
    TrimmedDistance<?, ?> distance =
        settled == Statistic.EXACT
            ? RobustWasserstein.ofOrder(order)
            : SlicedWasserstein.ofOrder(order).withProjections(projections).withSeed(run.seed());
    return distance.trimming(trimming).on(Internals.deviceOf(run));
  }

  /** Measures the observed pair, which has the number 0, and then each replicate. */
  double[] measureAll(
      int rowsEach,
      IntFunction<SamplePair> pairOf,
      Function<List<SamplePair>, List<? extends Outcome<? extends Score>>> solver,
      Run step) {
    double[] distances = new double[replicates + 1];
    int atOnce = run.device().threads() * Math.max(1, 50_000 / rowsEach);
    for (int done = 0; done < distances.length; ) {
      int first = done;
      SamplePair[] pairs = new SamplePair[Math.min(atOnce, distances.length - done)];
      run.forEach(pairs.length, i -> pairs[i] = pairOf.apply(first + i));
      for (Outcome<? extends Score> outcome : solver.apply(List.of(pairs))) {
        distances[done++] = outcome.get().distance();
      }
      step.progress().advancedTo((double) done / distances.length);
    }
    return distances;
  }
}
