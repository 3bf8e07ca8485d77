package dev.barrow.estimate;

import dev.barrow.Sample;
import dev.barrow.internal.Flat;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Matrices;
import dev.barrow.internal.sliced.Frames;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a light cluster beside a Gaussian. In many columns such rows are at an ordinary
 * Mahalanobis distance, and stand out only along one line. The search finds the line with the
 * heaviest tail, and turns it while it fits two normal laws to the rows' places there.
 */
final class NearCluster {
  /** Nearer than so many standard deviations, a cluster is like the edge of flat or skewed data. */
  private static final double LEAST_SEPARATION = 2.5;

  /** A part that is wider than the rest by more than this factor is a tail, not a cluster. */
  private static final double MOST_WIDTH = 1.5;

  /** The log-likelihood that a cluster must gain, beyond 1 for each column. Chance gains less. */
  private static final double LEAST_GAIN = 12;

  /** Each start is a row. At a share of 10%, one of them is in the cluster with a chance of 92%. */
  private static final int STARTS = 24;

  private static final int TURNS = 6;

  /** The line is chosen on few rows and the parts on more, or on 50 for each column. */
  private static final int ROWS_FOR_LINE = 2000;

  private static final int MOST_ROWS = 20_000;
  private static final int ROWS_PER_COLUMN = 50;

  /** With fewer, some line sets any few rows apart. */
  private static final int FEWEST_ROWS_PER_COLUMN = 5;

  /** A fit that has not gained enough after the trial rounds is given up. */
  private static final int TRIAL_ROUNDS = 8;

  private static final int MOST_ROUNDS = 60;
  private static final double SETTLED = 1e-6;

  /** Keeps the likelihood of repeated rows finite. The rows as a whole have a variance of 1. */
  private static final double LEAST_VARIANCE = 1e-4;

  /** The first guess at the cluster is the rows beyond so many standard deviations. */
  private static final double TAIL_START = 1.7;

  /** A share of the mass with a normal law on the line. */
  private record Part(double mass, double mean, double variance) {
    static Part of(double[] places, double[] masses) {
      double mass = StatUtils.sum(masses);
      double mean = 0;
      double square = 0;
      for (int row = 0; row < places.length; row++) {
        mean += masses[row] * places[row] / mass;
        square += masses[row] * places[row] * places[row] / mass;
      }
      return new Part(mass, mean, Math.max(LEAST_VARIANCE, square - mean * mean));
    }

    double logHeight() {
      return Math.log(mass) - Math.log(variance) / 2;
    }

    double fallAt(double place) {
      return (place - mean) * (place - mean) / (2 * variance);
    }
  }

  /** Two parts on a line. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Parting(double[] line, Part bulk, Part cluster) {
    /** Writes each place's chance of being in the cluster, and returns its log density. */
    double[] share(double[] places, double[] chances) {
      double clusterHeight = cluster.logHeight();
      double bulkHeight = bulk.logHeight();
      double[] densities = new double[places.length];
      for (int row = 0; row < places.length; row++) {
        double ofCluster = clusterHeight - cluster.fallAt(places[row]);
        double ofBulk = bulkHeight - bulk.fallAt(places[row]);
        double odds = Math.exp(-Math.abs(ofCluster - ofBulk));
        chances[row] = (ofCluster > ofBulk ? 1 : odds) / (1 + odds);
        densities[row] = Math.max(ofCluster, ofBulk) + Math.log(1 + odds);
      }
      return densities;
    }
  }

  private final Matrices matrices;
  private final Whitening whitening;
  private final int width;
  private final double[] shares;
  private final double[] white;
  private final double leastGain;

  private NearCluster(Sample rows, double[] masses, Ties ties, Matrices matrices) {
    Moments moments = Moments.of(rows, masses, false, matrices);
    this.matrices = matrices;
    this.whitening = new Whitening(moments, ties.scale()::unit);
    this.width = rows.dimension();
    this.shares = Moments.sharesOf(masses);
    this.white = whitening.whitened(rows, matrices);
    this.leastGain = (LEAST_GAIN + width) / moments.effectiveRows();
  }

  /**
   * Returns each row's chance of being in a cluster of at most {@code mostMass}, or nothing if
   * there is none. Far rows must have no mass.
   */
  static double[] chancesAmong(
      Sample data, double[] masses, double mostMass, Ties ties, Matrices matrices) {
    int[] all = Indices.where(masses.length, row -> masses[row] > 0);
    if (mostMass <= 0 || all.length < FEWEST_ROWS_PER_COLUMN * data.dimension()) {
      return new double[0];
    }
    int[] used = atMost(MOST_ROWS, all, data.dimension());
    NearCluster search =
        new NearCluster(
            data.select(used),
            Arrays.stream(used).mapToDouble(row -> masses[row]).toArray(),
            ties,
            matrices);
    Parting parting = search.partingFrom(search.mostTailedLine());
    if (parting == null || !search.isCluster(parting, mostMass / StatUtils.sum(masses), ties)) {
      return new double[0];
    }
    double[] white = search.whitening.whitened(data.select(all), matrices);
    double[] ofAll = new double[all.length];
    parting.share(matrices.products(parting.line(), white, search.width), ofAll);
    double[] chances = new double[masses.length];
    for (int i = 0; i < all.length; i++) {
      chances[all[i]] = ofAll[i];
    }
    return chances;
  }

  private static int[] atMost(int most, int[] rows, int width) {
    return Seeds.atMost(Math.max(most, ROWS_PER_COLUMN * width), rows, Seeds.fast(0, 0));
  }

  /** Hyvärinen's fixed-point steps for the cubed positive part, from several rows at once. */
  private double[] mostTailedLine() {
    int[] used = atMost(ROWS_FOR_LINE, IntStream.range(0, shares.length).toArray(), width);
    double[] masses = Moments.sharesOf(Arrays.stream(used).mapToDouble(i -> shares[i]).toArray());
    double[] rows = rowsAt(used);
    double[] columns = Flat.transposed(rows, width);
    double[] lines = rowsAt(Seeds.atMost(STARTS, used, Seeds.fast(0, 1)));
    double[] best = new double[width];
    double heaviest = -1;
    for (int turn = 0; turn < TURNS; turn++) {
      Run.checkInterrupted();
      for (int begin = 0; begin < lines.length; begin += width) {
        Frames.normalise(lines, begin, width);
      }
      double[] places = matrices.products(lines, rows, width);
      double[] slopes = new double[lines.length / width];
      for (int line = 0; line < slopes.length; line++) {
        double tail = 0;
        double slope = 0;
        for (int row = 0, at = line * used.length; row < used.length; row++, at++) {
          double positive = (places[at] + Math.abs(places[at])) / 2;
          places[at] = masses[row] * positive * positive;
          slope += 2 * masses[row] * positive;
          tail += places[at] * positive;
        }
        slopes[line] = slope;
        if (tail > heaviest) {
          heaviest = tail;
          best = Arrays.copyOfRange(lines, line * width, (line + 1) * width);
        }
      }
      double[] pulls = matrices.products(places, columns, used.length);
      Arrays.setAll(lines, i -> pulls[i] - slopes[i / width] * lines[i]);
    }
    return best;
  }

  private double[] rowsAt(int[] rows) {
    double[] chosen = new double[rows.length * width];
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(white, rows[i] * width, chosen, i * width, width);
    }
    return chosen;
  }

  /**
   * Steps of EM. Among whitened rows, the line to the cluster's mean parts the two best. Returns
   * null unless two parts are clearly likelier than one.
   */
  private @Nullable Parting partingFrom(double[] start) {
    double[] chances =
        Arrays.stream(matrices.products(start, white, width))
            .map(place -> place > TAIL_START ? 1 : 0)
            .toArray();
    double before = Double.NEGATIVE_INFINITY;
    for (int round = 1; ; round++) {
      Run.checkInterrupted();
      double[] inCluster = MathArrays.ebeMultiply(chances, shares);
      double[] line = sumOfRows(inCluster);
      if (StatUtils.sum(inCluster) > 0.5 || !Frames.normalise(line, 0, width)) {
        return null;
      }
      double[] places = matrices.products(line, white, width);
      Parting parting =
          new Parting(
              line,
              Part.of(places, MathArrays.ebeSubtract(shares, inCluster)),
              Part.of(places, inCluster));
      double ofOnePart = Part.of(places, shares).logHeight() - 0.5;
      double gain =
          StatUtils.sum(MathArrays.ebeMultiply(shares, parting.share(places, chances))) - ofOnePart;
      if (Math.abs(gain - before) < SETTLED
          || round == MOST_ROUNDS
          || (round >= TRIAL_ROUNDS && gain < leastGain / 2)) {
        return gain >= leastGain ? parting : null;
      }
      before = gain;
    }
  }

  private double[] sumOfRows(double[] weights) {
    double[] sum = new double[width];
    for (int row = 0; row < weights.length; row++) {
      for (int i = 0; i < width; i++) {
        sum[i] += weights[row] * white[row * width + i];
      }
    }
    return sum;
  }

  /** The slack of tied columns widens the bulk, so the rare values of a flag are no cluster. */
  private boolean isCluster(Parting parting, double mostShare, Ties ties) {
    double variance =
        parting.bulk().variance() + whitening.varianceAlong(parting.line(), ties.slacks());
    return parting.cluster().mass() <= mostShare
        && parting.cluster().variance() <= MOST_WIDTH * MOST_WIDTH * variance
        && parting.cluster().mean() - parting.bulk().mean()
            >= LEAST_SEPARATION * Math.sqrt(variance);
  }
}
