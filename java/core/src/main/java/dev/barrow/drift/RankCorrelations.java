package dev.barrow.drift;

import dev.barrow.internal.statistics.Correlation;
import dev.barrow.internal.statistics.Ranks;
import dev.barrow.internal.statistics.Sizes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rank correlations of some features on each side, computed as they are asked for. */
final class RankCorrelations {
  /** The variance of a rank correlation is about this many times that of Pearson's. */
  private static final double RANK_VARIANCE = 1.06;

  /** Two features' correlation on each side, and the variance of the difference. */
  record Change(
      LinkFeature first, LinkFeature second, double before, double after, double variance) {
    double size() {
      return Sizes.withoutNoise(after - before, variance);
    }

    double deviate() {
      return variance > 0 ? Math.abs(after - before) / Math.sqrt(variance) : 0;
    }
  }

  private final Split sample;
  private final Ranks ranks;
  private final double @Nullable [] weights;
  private final Map<LinkFeature, double[]> ranked = new HashMap<>();
  private final Map<List<LinkFeature>, Change> known = new HashMap<>();

  RankCorrelations(Split sample, Ranks ranks) {
    this.sample = sample;
    this.ranks = ranks;
    this.weights = sample.pooledWeights();
  }

  Change of(LinkFeature first, LinkFeature second) {
    return known.computeIfAbsent(List.of(first, second), _ -> measure(first, second));
  }

  private Change measure(LinkFeature first, LinkFeature second) {
    double[] x = ranked.computeIfAbsent(first, feature -> feature.ranks(ranks));
    double[] y = ranked.computeIfAbsent(second, feature -> feature.ranks(ranks));
    Correlation before = Correlation.of(x, y, weights, 0, sample.size(0));
    Correlation after = Correlation.of(x, y, weights, sample.size(0), sample.size());
    return new Change(
        first,
        second,
        before.value(),
        after.value(),
        RANK_VARIANCE * (before.variance() + after.variance()));
  }
}
