package dev.barrow.estimate;

import dev.barrow.ColumnScale;
import dev.barrow.GaussianMixture;
import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Isolation;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Matrices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.hipparchus.clustering.CentroidCluster;
import org.hipparchus.clustering.DoublePoint;
import org.hipparchus.clustering.KMeansPlusPlusClusterer;
import org.hipparchus.clustering.MultiKMeansPlusPlusClusterer;
import org.hipparchus.clustering.distance.DistanceMeasure;
import org.hipparchus.random.Well19937c;
import org.hipparchus.util.MathArrays;

/** Gaussians and their mixtures. */
final class GaussianModel extends Model<GaussianMixture> {
  private static final int MOST_CLUSTERED_ROWS = 2000;

  private final int components;
  private final boolean isDiagonal;

  GaussianModel(int components, boolean isDiagonal) {
    this.components = components;
    this.isDiagonal = isDiagonal;
  }

  /**
   * The moments of the rows that are not isolated, cluster by cluster, and of those that fit them.
   */
  @Override
  GaussianMixture start(Sample data, ColumnScale scale, double eps, Run run) {
    Moments.requireFit(data);
    for (int column = 0; column < data.dimension(); column++) {
      double spread = scale.spread(column);
      if (spread > 0 && spread * spread < Double.MIN_NORMAL) {
        throw new IllegalArgumentException(
            "the variance of the column at index " + column + " underflows; rescale it");
      }
    }
    Reweighting reweighting =
        new Reweighting(data, scale, eps, isDiagonal, new Matrices(run.device()));
    Sample scaled = scale.apply(data);
    double[] masses = data.masses();
    if (eps > 0) {
      for (int row :
          Indices.largestUpTo(
              Isolation.radii(Internals.rowsOf(scaled), eps, run),
              masses,
              Math.min(1.5 * eps, 0.5))) {
        masses[row] = 0;
      }
    }
    return reweighting
        .settle(components == 1 ? List.of(masses) : clustersOf(scaled, masses, run))
        .mixture();
  }

  private List<double[]> clustersOf(Sample scaled, double[] masses, Run run) {
    int[] chosen =
        Seeds.atMost(
            MOST_CLUSTERED_ROWS,
            Indices.where(masses.length, row -> masses[row] > 0),
            run.random(1));
    List<Row> rows =
        Arrays.stream(chosen).mapToObj(row -> new Row(row, scaled.select(row).toArray())).toList();
    long distinct = rows.stream().map(row -> new DoublePoint(row.getPoint())).distinct().count();
    if (distinct < components) {
      throw new IllegalArgumentException(
          "a mixture of "
              + components
              + " needs as many different rows, but there are "
              + distinct);
    }
    DistanceMeasure interruptible =
        (a, b) -> {
          Run.checkInterrupted();
          return MathArrays.distance(a, b);
        };
    KMeansPlusPlusClusterer<Row> once =
        new KMeansPlusPlusClusterer<>(components, 100, interruptible, new Well19937c(run.seed()));
    List<double[]> clusters = new ArrayList<>();
    for (CentroidCluster<Row> cluster : new MultiKMeansPlusPlusClusterer<>(once, 8).cluster(rows)) {
      double[] own = new double[masses.length];
      cluster.getPoints().forEach(row -> own[row.index] = masses[row.index]);
      clusters.add(own);
    }
    return clusters;
  }

  private static final class Row extends DoublePoint {
    private static final long serialVersionUID = 1L;
    private final int index;

    Row(int index, double[] point) {
      super(point);
      this.index = index;
    }
  }

  @Override
  Fit<GaussianMixture> corrected(
      Sample data,
      ColumnScale scale,
      double eps,
      GaussianMixture start,
      Fit<GaussianMixture> raw,
      Run run) {
    Reweighting reweighting =
        new Reweighting(data, scale, eps, isDiagonal, new Matrices(run.device()));
    Reweighting.Result result = reweighting.settle(reweighting.shareOut(start, raw.trimmed()));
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
  Coordinates<GaussianMixture> around(GaussianMixture member, int draws, Run run) {
    return new GaussianCoordinates(member, isDiagonal, draws, run);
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
