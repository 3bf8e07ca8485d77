package dev.barrow.drift;

import dev.barrow.Distance;
import dev.barrow.RobustWasserstein;
import dev.barrow.SamplePair;
import dev.barrow.SlicedWasserstein;
import dev.barrow.access.Internals;
import dev.barrow.internal.Pool;
import dev.barrow.internal.Run;
import dev.barrow.internal.sliced.SlicedDeals;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How far two samples are apart at order 1, in the reference's spreads.
 *
 * @param distance between the matched rows: the rescaled distance with each side's own trimming
 * @param plainDistance between all rows
 * @param noiseDistance between random halves of the matched rows, which chance alone would give
 * @param isExact whether these are exact distances; otherwise they are sliced, and smaller
 */
public record Movement(
    double distance, double plainDistance, double noiseDistance, boolean isExact) {

  private static final int SHUFFLES = 3;

  static Movement of(SamplePair all, SamplePair rest, boolean isExact, Run run) {
    boolean isWhole =
        all.first().size() + all.second().size() == rest.first().size() + rest.second().size();
    int dimension = all.first().dimension();
    Pool pool = Pool.of(Internals.rowsOf(rest));
    int projections = pool.rows().size() > 400_000 ? 24 : 64;
    Distance<?> measure =
        (isExact
                ? RobustWasserstein.ofOrder(1)
                : SlicedWasserstein.ofOrder(1).withProjections(projections).withSeed(run.seed()))
            .on(Internals.deviceOf(run));
    double[] distances;
    if (isExact && dimension > 1) {
      List<SamplePair> deals =
          IntStream.rangeClosed(0, SHUFFLES)
              .mapToObj(deal -> Internals.samplesOf(pool.split(SlicedDeals.deal(pool, deal, run))))
              .toList();
      distances =
          measure.withProgress(Internals.listenerOf(run).step(0, 0.7)).solveAll(deals).stream()
              .mapToDouble(outcome -> outcome.get().distance())
              .toArray();
    } else {
      distances = SlicedDeals.means(pool, 1, projections, 8, run.step(0, 0.7));
    }
    double plain =
        isWhole
            ? distances[0]
            : measure
                .withProgress(Internals.listenerOf(run).step(0.7, 1))
                .solve(all.first(), all.second())
                .distance();
    return new Movement(
        distances[0], plain, Arrays.stream(distances).skip(1).average().orElseThrow(), isExact);
  }
}
