package dev.barrow.estimate;

import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Gaussians and their mixtures. */
final class GaussianModel extends Model<GaussianMixture> {
  /** The least share of a column's variance that counts as lying within its clusters. */
  private static final double LEAST_WITHIN = 1e-4;

  /** A blur of so many times a flag's gap keeps its fitted variance within a few percent. */
  private static final double BLUR_PER_GAP = 4;

  private final int components;
  private final boolean isDiagonal;

  GaussianModel(int components, boolean isDiagonal) {
    this.components = components;
    this.isDiagonal = isDiagonal;
  }

  /** The moments of the rows that are not isolated, or of the best clusters, and of their like. */
  @Override
  GaussianMixture start(Sample data, Ties ties, double eps, Run run) {
    Moments.requireFit(data);
    for (int column = 0; column < data.dimension(); column++) {
      double spread = ties.scale().spread(column);
      if (spread > 0 && spread * spread < Double.MIN_NORMAL) {
        throw new IllegalArgumentException(
            "the variance of the column at index " + column + " underflows; rescale it");
      }
    }
    Sample scaled = ties.scale().apply(data);
    return Reweighting.of(data, ties, eps, isDiagonal, run)
        .settle(
            components == 1
                ? List.of(Thinning.withoutIsolated(scaled, eps, run))
                : MixtureSearch.bestShares(scaled, ties.scaled(), components, eps, run))
        .mixture();
  }

  @Override
  Moments spreadOf(Sample data, GaussianMixture start, Run run) {
    double[] within =
        new double[isDiagonal ? data.dimension() : data.dimension() * data.dimension()];
    for (int k = 0; k < start.weights().length; k++) {
      Moments own = Moments.of(start, k, data.size(), isDiagonal);
      within = MathArrays.ebeAdd(within, MathArrays.scale(own.mass(), own.covariance()));
    }
    // Clusters that each sit on one value of a column leave it no spread of their own.
    Moments whole = super.spreadOf(data, start, run);
    return new Moments(1, data.size(), whole.mean(), within)
        .widenedBy(MathArrays.scale(components == 1 ? 0 : LEAST_WITHIN, whole.covariance()));
  }

  /**
   * Until the blur closes a column's gaps, the nearest Gaussian sits on its commonest value. The
   * root of the kurtosis is a rare flag's gap in standard deviations, and serves for any column.
   * Gaps that lie between the clusters are left open.
   */
  @Override
  double leastSigma(Sample data, Ties ties, Moments spread, Run run) {
    Moments whole = Moments.of(data, data.masses(), true, new Matrices(run.device()));
    return IntStream.range(0, data.dimension())
        .filter(
            i -> ties.isCoarse(i, whole.variance(i)) && spread.variance(i) >= whole.variance(i) / 2)
        .mapToDouble(i -> BLUR_PER_GAP * Math.sqrt(kurtosisOf(data, i, whole)))
        .max()
        .orElse(0);
  }

  private static double kurtosisOf(Sample data, int column, Moments whole) {
    double deviation = Math.sqrt(whole.variance(column));
    return IntStream.range(0, data.size())
        .filter(row -> data.mass(row) > 0)
        .mapToDouble(row ->
            data.mass(row)
                * Math.pow((data.get(row, column) - whole.mean()[column]) / deviation, 4))
        .sum();
  }

  @Override
  Fit<GaussianMixture> corrected(
      Sample data,
      Ties ties,
      double eps,
      GaussianMixture start,
      Fit<GaussianMixture> raw,
      Run run) {
    Reweighting reweighting = Reweighting.of(data, ties, eps, isDiagonal, run);
    List<double[]> shares = reweighting.shareOut(start, raw.trimmed());
    Reweighting.Result result = NearJunk.settleWithout(reweighting, shares, data, ties, eps, run);
    return new Fit<>(
        result.mixture(),
        raw.distance(),
        raw.converged() && result.converged(),
        raw.evaluations(),
        result.trimmed());
  }

  @Override
  boolean isCorrectable() {
    return true;
  }

  @Override
  Coordinates<GaussianMixture> around(GaussianMixture member, Units units, int draws, Run run) {
    return new GaussianCoordinates(member, units, isDiagonal, draws, run);
  }

  @Override
  double[] numbersOf(GaussianMixture member) {
    DoubleStream.Builder numbers = DoubleStream.builder();
    for (int k = 0; k < member.weights().length; k++) {
      Arrays.stream(member.mean(k)).forEach(numbers);
      Arrays.stream(member.covariance(k)).flatMapToDouble(Arrays::stream).forEach(numbers);
    }
    Arrays.stream(member.weights()).filter(weight -> components > 1).forEach(numbers);
    return numbers.build().toArray();
  }

  @Override
  boolean drawsAtRandom() {
    return false;
  }
}
