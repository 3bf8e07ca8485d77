package dev.barrow.bench;

import dev.barrow.Device;
import dev.barrow.Distance;
import dev.barrow.Mapping;
import dev.barrow.MaxSlicedWasserstein;
import dev.barrow.NearestSamples;
import dev.barrow.PairwiseDistances;
import dev.barrow.RobustBarycentre;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.Sinkhorn;
import dev.barrow.SlicedWasserstein;
import dev.barrow.SmoothWasserstein;
import dev.barrow.TrimmingCurve;
import dev.barrow.drift.Comparison;
import dev.barrow.estimate.Family;
import dev.barrow.estimate.MinimumDistance;
import dev.barrow.estimate.MinimumSmoothDistance;
import dev.barrow.estimate.Model;
import dev.barrow.hypothesis.IndependenceTest;
import dev.barrow.hypothesis.TwoSampleTest;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;

/** One call of each feature, on samples of a given size. Each returns a number that sums it up. */
final class Calls {
  /** A feature, and about how many rows make its call last many seconds. */
  record Call(String name, int longRows, ToDoubleBiFunction<SamplePair, Device> body) {}

  private Calls() {}

  static SamplePair samples(int rows, int dimension) {
    Random random = new Random(rows);
    return new SamplePair(
        Sample.of(Draws.moved(Draws.normal(random, rows, dimension), 0.05, 30)),
        Sample.of(Draws.normal(random, rows, dimension)));
  }

  private static Call of(String name, int longRows, Distance<?> distance) {
    return new Call(
        name,
        longRows,
        (pair, device) -> distance.on(device).solve(pair.first(), pair.second()).distance());
  }

  static List<Call> all() {
    RobustWasserstein exact = RobustWasserstein.ofOrder(1).trimming(0.1);
    return List.of(
        of("exact", 100_000, exact),
        of("sinkhorn", 30_000, Sinkhorn.ofOrder(2).trimming(0.1)),
        of("sliced", 1_000_000, SlicedWasserstein.ofOrder(1).trimming(0.1)),
        of("max-sliced", 1_000_000, MaxSlicedWasserstein.ofOrder(1).trimming(0.1)),
        of("smooth", 100_000, SmoothWasserstein.withSigma(2)),
        new Call(
            "curve",
            50_000,
            (pair, device) ->
                TrimmingCurve.ofOrder(1).on(device).trace(pair.first(), pair.second()).cost()[1]),
        new Call(
            "smooth test",
            100_000,
            (pair, device) ->
                SmoothWasserstein.withDefaultSigma()
                    .on(device)
                    .inference(pair.first().size() / 10)
                    .permutationTest(pair.first(), pair.second())
                    .statistic()),
        new Call(
            "robust test",
            1_000_000,
            (pair, device) ->
                TwoSampleTest.trimming(0.1)
                    .withReplicates(99)
                    .on(device)
                    .test(pair.first(), pair.second())
                    .replicates()[0]),
        new Call(
            "independence",
            500_000,
            (pair, device) ->
                IndependenceTest.trimming(0.1)
                    .withReplicates(19)
                    .on(device)
                    .test(pair.first(), pair.second())
                    .replicates()[0]),
        new Call(
            "fit",
            1_000_000,
            (pair, device) ->
                MinimumDistance.trimming(0.1)
                    .on(device)
                    .fit(pair.first(), Model.gaussianMixture(2))
                    .parameters()
                    .mean(0)[0]),
        new Call(
            "family",
            1_000_000,
            (pair, device) ->
                Family.boundedCovariance().on(device).clean(pair.first(), 0.1).scale()),
        new Call(
            "smooth fit",
            100_000,
            (pair, device) ->
                MinimumSmoothDistance.of(SmoothWasserstein.withSigma(3).on(device))
                    .fit(pair.second(), Model.diagonalGaussian())
                    .bootstrap(pair.first().size() / 10)
                    .modelTest()
                    .statistic()),
        new Call(
            "matrix",
            100_000,
            (pair, device) ->
                PairwiseDistances.of(exact)
                    .on(device)
                    .solve(List.of(pair.first(), pair.second(), pair.pooled()))
                    .distance(0, 2)),
        new Call(
            "nearest",
            100_000,
            (pair, device) ->
                NearestSamples.of(exact)
                    .withCount(1)
                    .on(device)
                    .fit(List.of(pair.second(), pair.pooled()))
                    .apply(pair.first())
                    .distances()[0]),
        new Call(
            "map",
            100_000,
            (pair, device) ->
                Mapping.of(pair.second())
                    .trimming(0.1)
                    .on(device)
                    .fit(pair.first())
                    .apply(pair.second())
                    .rows()
                    .get(0, 0)),
        new Call(
            "barycentre",
            100_000,
            (pair, device) ->
                RobustBarycentre.of(List.of(pair.first(), pair.second()))
                    .trimming(0.1)
                    .on(device)
                    .solve()
                    .cost()),
        new Call(
            "compare",
            1_000_000,
            (pair, device) ->
                Comparison.standard().on(device).compare(pair.first(), pair.second()).pValue()));
  }
}
