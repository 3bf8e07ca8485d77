package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.access.Internals;
import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Isolation;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.bridge.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.clustering.CentroidCluster;
import org.hipparchus.clustering.KMeansPlusPlusClusterer;
import org.hipparchus.distance.DistanceMeasure;
import org.hipparchus.random.Well19937c;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.DoublePoint;
import org.hipparchus.util.MathArrays;

/** Guesses at the clusters of some scaled rows. A cluster is its part of each row's mass. */
final class Clusters {
  /** EM finishes what so many steps of k-means have begun. */
  private static final int K_MEANS_STEPS = 10;

  /** A Gaussian's rows are those of which it has this share, when it is to be split. */
  private static final double LEAST_PART = 0.01;

  /** A new Gaussian starts from this share of the rows that are left out. */
  private static final double SEED_SHARE = 0.25;

  /** The densest group may be junk, so the next is tried too, from beyond so many of its radii. */
  private static final int MOST_SEEDS = 2;

  private static final double SEED_REACH = 5;

  /** A part of one cluster, and about how much likelihood it would gain by itself. */
  @SuppressWarnings("ArrayRecordComponent")
  record Split(int cluster, double[] part, double gain) {}

  private final Sample rows;
  private final int width;
  private final Ties ties;
  private final Run run;
  private final Matrices matrices;
  private final List<Row> points;

  Clusters(Sample rows, Ties ties, Run run) {
    this.rows = rows;
    this.width = rows.dimension();
    this.ties = ties;
    this.run = run;
    this.matrices = new Matrices(run.device());
    double[][] values = Flat.split(rows.toArray(), width);
    this.points = IntStream.range(0, values.length).mapToObj(i -> new Row(i, values[i])).toList();
  }

  private static final class Row extends DoublePoint {
    private static final long serialVersionUID = 1L;
    private final int index;

    Row(int index, double[] point) {
      super(point);
      this.index = index;
    }
  }

  private static long differentAmong(List<Row> some, int most) {
    return some.stream().map(row -> new DoublePoint(row.values())).distinct().limit(most).count();
  }

  void requireDifferentRows(int count) {
    long different = differentAmong(points, count);
    if (different < count) {
      throw new IllegalArgumentException(
          "a mixture of "
              + count
              + " components needs as many different rows, but there are "
              + different);
    }
  }

  /** Clusters the rows that have mass here, or all if those are too few. */
  List<double[]> byKMeans(double[] masses, int count, int start) {
    List<Row> chosen = points.stream().filter(row -> masses[row.index] > 0).toList();
    DistanceMeasure interruptible =
        (a, b) -> {
          Run.checkInterrupted();
          return MathArrays.distance(a, b);
        };
    List<double[]> clusters = new ArrayList<>();
    for (CentroidCluster<Row> cluster :
        new KMeansPlusPlusClusterer<Row>(
                count, K_MEANS_STEPS, interruptible, new Well19937c(run.random(start).nextLong()))
            .cluster(differentAmong(chosen, count) < count ? points : chosen)) {
      double[] own = new double[masses.length];
      cluster.getPoints().forEach(row -> own[row.index] = rows.mass(row.index));
      clusters.add(own);
    }
    return clusters;
  }

  /** Returns the densest groups among the rows of which no mass is kept, but for repeated rows. */
  List<double[]> densestBeside(double[] kept) {
    List<double[]> groups = new ArrayList<>();
    int[] left = Indices.where(kept.length, row -> kept[row] == 0);
    for (int found = 0; found < MOST_SEEDS && left.length >= 2 * width + 4; found++) {
      int[] own = left;
      Sample outside = rows.select(own);
      double[] radii = Isolation.radii(Internals.rowsOf(outside), SEED_SHARE, run);
      int densest = Indices.largestFirst(radii)[own.length - 1];
      double[] distances = outside.distancesFrom(outside.select(densest).toArray());
      int size = Math.max(2 * width + 4, (int) (SEED_SHARE * own.length));
      double radius = Numbers.sorted(distances)[size - 1];
      if (radius > 0) {
        double[] group = new double[kept.length];
        for (int i : Indices.where(own.length, i -> distances[i] <= radius)) {
          group[own[i]] = rows.mass(own[i]);
        }
        groups.add(group);
      }
      left =
          IntStream.range(0, own.length)
              .filter(i -> distances[i] > SEED_REACH * radius)
              .map(i -> own[i])
              .toArray();
    }
    return groups;
  }

  /** Returns at most so many ways to cut one of some clusters in two, the most promising first. */
  List<Split> bestSplits(List<double[]> clusters, int count) {
    List<Split> splits = new ArrayList<>();
    for (int k = 0; k < clusters.size(); k++) {
      double[] own = clusters.get(k);
      int[] members = Indices.where(own.length, row -> own[row] > LEAST_PART * rows.mass(row));
      if (members.length > 1) {
        splits.addAll(splitsOf(k, own, members));
      }
    }
    splits.sort(Comparator.comparingDouble(split -> -split.gain()));
    return splits.subList(0, Math.min(count, splits.size()));
  }

  /** The best cut along a column, and the best along a direction that the moments point out. */
  private List<Split> splitsOf(int cluster, double[] own, int[] members) {
    Sample sample = rows.select(members);
    double[] shares = Moments.sharesOf(Arrays.stream(members).mapToDouble(i -> own[i]).toArray());
    List<Split> splits = new ArrayList<>();
    for (List<Line> lines : List.of(columnsOf(sample), obliqueLinesOf(sample, shares))) {
      Cut best =
          lines.stream()
              .map(line -> line.bestCut(shares))
              .max(Comparator.comparingDouble(Cut::gain))
              .orElseThrow();
      double[] part = new double[own.length];
      Arrays.stream(best.above()).forEach(i -> part[members[i]] = own[members[i]]);
      if (best.above().length > 0) {
        splits.add(new Split(cluster, part, best.gain() * Math.sqrt(StatUtils.sum(own))));
      }
    }
    return splits;
  }

  private List<Line> columnsOf(Sample sample) {
    double[][] columns = Flat.split(Flat.transposed(sample.toArray(), width), sample.size());
    return IntStream.range(0, width).mapToObj(i -> new Line(columns[i], ties.blurs()[i])).toList();
  }

  /** The widest direction, the flattest, which equal clusters give, and the most skewed. */
  private List<Line> obliqueLinesOf(Sample sample, double[] shares) {
    Moments moments = Moments.of(sample, shares, false, matrices);
    Whitening whitening = new Whitening(moments.widenedBy(ties.blurs()), i -> 1);
    double[] white = whitening.whitened(sample, matrices);
    double[] squares = whitening.squares(sample, matrices);
    double[] leverages = MathArrays.ebeMultiply(shares, squares);
    Sample whitened = Sample.of(white, width);
    double[] axes = moments.covariance().clone();
    Matrices.decompose(width, axes);
    List<Line> lines = new ArrayList<>();
    double[] widest = Arrays.copyOfRange(axes, axes.length - width, axes.length);
    lines.add(
        new Line(
            matrices.products(sample.toArray(), widest, width),
            MathArrays.linearCombination(MathArrays.ebeMultiply(widest, widest), ties.blurs())));
    if (StatUtils.sum(leverages) > 0) {
      Moments higher = Moments.of(whitened, leverages, false, matrices);
      double[] flattestFirst = higher.covariance().clone();
      Matrices.decompose(width, flattestFirst);
      for (double[] direction : List.of(Arrays.copyOf(flattestFirst, width), higher.mean())) {
        double[] places = matrices.products(white, direction, width);
        // The rows fall short of unit variance by just the blur.
        double variance =
            MathArrays.linearCombination(shares, MathArrays.ebeMultiply(places, places));
        lines.add(new Line(places, Math.max(0, StatUtils.sumSq(direction) - variance)));
      }
    }
    return lines;
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Cut(int[] above, double gain) {}

  /** The rows' places along a direction, and the variance that blurs their ties. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Line(double[] places, double blur) {
    /** A normal variable that is cut in the middle gains this, since the halves overlap. */
    private static final double NORMAL_GAIN = -0.187;

    /** Cuts where the least variance is left, and returns what that gains over a normal's cut. */
    Cut bestCut(double[] shares) {
      double mean = MathArrays.linearCombination(shares, places);
      double lowest = StatUtils.min(places);
      int[] order = Indices.largestFirst(Arrays.stream(places).map(x -> x - lowest).toArray());
      double variance = 0;
      double mass = 0;
      double moment = 0;
      double mostBetween = 0;
      double bestMass = 0;
      int size = 0;
      for (int i = 0; i < order.length; i++) {
        double deviation = places[order[i]] - mean;
        variance += shares[order[i]] * deviation * deviation;
        mass += shares[order[i]];
        moment += shares[order[i]] * deviation;
        double between = moment * moment / (mass * (1 - mass));
        if (i + 1 < order.length
            && places[order[i + 1]] < places[order[i]]
            && mass < 1 - 1e-9
            && between > mostBetween) {
          mostBetween = between;
          bestMass = mass;
          size = i + 1;
        }
      }
      if (size == 0) {
        return new Cut(new int[0], Double.NEGATIVE_INFINITY);
      }
      double left = Math.max(1e-12, 1 - mostBetween / (variance + blur));
      double entropy = -bestMass * Math.log(bestMass) - (1 - bestMass) * Math.log(1 - bestMass);
      return new Cut(Arrays.copyOf(order, size), -Math.log(left) / 2 - entropy - NORMAL_GAIN);
    }
  }
}
