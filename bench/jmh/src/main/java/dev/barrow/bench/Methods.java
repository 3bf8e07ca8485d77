package dev.barrow.bench;

import dev.barrow.Critic;
import dev.barrow.Device;
import dev.barrow.Distance;
import dev.barrow.Mapping;
import dev.barrow.MaxSlicedWasserstein;
import dev.barrow.NearestSamples;
import dev.barrow.PairwiseDistances;
import dev.barrow.Precision;
import dev.barrow.RobustBarycentre;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.Sinkhorn;
import dev.barrow.SlicedWasserstein;
import dev.barrow.SmoothWasserstein;
import dev.barrow.Trimming;
import dev.barrow.TrimmingCurve;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.Monitor;
import dev.barrow.estimate.MinimumDistance;
import dev.barrow.estimate.Model;
import dev.barrow.hypothesis.IndependenceTest;
import dev.barrow.hypothesis.TwoSampleTest;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleBiFunction;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** The Java calls that a workload's method stands for. Each starts from arrays. */
final class Methods {
  private Methods() {}

  static DoubleSupplier callFor(Workload workload) {
    if (workload.text("method").equals("critic")) {
      return critic(workload);
    }
    ToDoubleBiFunction<Sample, Sample> onePair = onePair(workload);
    if (onePair != null) {
      return () -> {
        SamplePair pair = workload.pairs().get(0);
        return onePair.applyAsDouble(pair.first(), pair.second());
      };
    }
    Distance<?> placed = distance(workload).on(Device.open(workload.text("device")));
    return () ->
        placed.solveAll(workload.pairs()).stream()
            .mapToDouble(outcome -> outcome.get().cost())
            .average()
            .orElseThrow();
  }

  /** Returns null for a distance. */
  private static @Nullable ToDoubleBiFunction<Sample, Sample> onePair(Workload workload) {
    double p = workload.number("p");
    double eps = workload.number("eps");
    int replicates = workload.whole("replicates");
    RobustWasserstein exact = RobustWasserstein.ofOrder(p).trimming(eps);
    return switch (workload.text("method")) {
      case "curve" ->
          (x, y) -> StatUtils.min(TrimmingCurve.ofOrder(p).upTo(eps).trace(x, y).cost());
      case "bootstrap" ->
          (x, y) ->
              smooth(workload).inference(replicates).interval(x, y, 0.95).estimate().distance();
      case "test" ->
          (x, y) ->
              TwoSampleTest.trimming(eps)
                  .withOrder(p)
                  .withReplicates(replicates)
                  .test(x, y)
                  .statistic();
      case "independence" ->
          (x, y) ->
              IndependenceTest.trimming(eps)
                  .withOrder(p)
                  .withReplicates(replicates)
                  .test(x, y)
                  .statistic();
      case "fit" ->
          (x, _) ->
              MatrixUtils.createRealMatrix(
                      MinimumDistance.trimming(eps)
                          .fit(x, Model.gaussian())
                          .parameters()
                          .covariance(0))
                  .getTrace();
      case "compare" -> (x, y) -> Comparison.standard().compare(x, y).movement().distance();
      case "monitor" -> (x, y) -> Monitor.of(x).score(y).size();
      case "matrix" -> (x, y) -> PairwiseDistances.of(exact).solve(List.of(x, y)).distance(0, 1);
      case "nearest" ->
          (x, y) -> NearestSamples.of(exact).withCount(1).fit(List.of(y)).apply(x).distances()[0];
      case "map" -> (x, y) -> Mapping.of(y).trimming(eps).fit(x).apply(x).rows().get(0, 0);
      case "barycentre" ->
          (x, y) -> RobustBarycentre.of(List.of(x, y)).trimming(eps).solve().cost();
      default -> null;
    };
  }

  private static Distance<?> distance(Workload workload) {
    double p = workload.number("p");
    double eps = workload.number("eps");
    Trimming trimming =
        workload.whole("onesided") != 0 ? Trimming.oneSided(eps) : Trimming.symmetric(eps);
    return switch (workload.text("method")) {
      case "exact" -> RobustWasserstein.ofOrder(p).withMetric(workload.metric()).trimming(trimming);
      case "sinkhorn" -> sinkhorn(workload).trimming(trimming);
      case "smooth" -> smooth(workload);
      case "sliced" ->
          SlicedWasserstein.ofOrder(p)
              .trimming(trimming)
              .withProjections(workload.whole("projections"));
      case "max-sliced" -> MaxSlicedWasserstein.ofOrder(p).trimming(trimming);
      default -> throw new IllegalArgumentException(workload.text("method"));
    };
  }

  private static SmoothWasserstein smooth(Workload workload) {
    return SmoothWasserstein.withSigma(workload.number("sigma"));
  }

  private static Sinkhorn sinkhorn(Workload workload) {
    Sinkhorn method =
        Sinkhorn.ofOrder(workload.number("p"))
            .withPrecision(List.of(Precision.values()).get(workload.whole("float")));
    if (workload.number("reg") > 0) {
      method = method.withRegularisation(workload.number("reg"));
    }
    if (workload.number("tolerance") > 0) {
      method = method.withTolerance(workload.number("tolerance"));
    }
    int iterations = workload.whole("iterations");
    return iterations > 0 ? method.withIterations(iterations) : method;
  }

  private static DoubleSupplier critic(Workload workload) {
    Critic critic =
        Critic.oneSided(workload.number("eps")).on(Device.open(workload.text("device")));
    return () -> critic.evaluate(workload.floats(0), workload.floats(1)).value();
  }
}
