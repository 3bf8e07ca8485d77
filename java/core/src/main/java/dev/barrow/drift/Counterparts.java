package dev.barrow.drift;

import dev.barrow.Curve;
import dev.barrow.Elbow;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.TrimmingCurve;
import dev.barrow.internal.ColumnScale;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Isolation;
import dev.barrow.internal.Pool;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Neighbours;
import dev.barrow.internal.curve.Reaches;
import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Finds the rows of two scaled samples, all with mass, that have no counterpart in the other. */
final class Counterparts {
  /** The arithmetic that one pass may spend on comparing rows. */
  private static final double WORK_PER_PASS = 3e9;

  /** A gap that leaves less than the rest of a sample behind is a move, not junk. */
  private static final double MOST_UNMATCHED = 0.75;

  private static final int MOST_ROWS_FOR_CURVE = 2000;

  private static final int FEWEST_CLUSTER_ROWS = 10;
  private static final int MOST_CLUSTERS = 4;

  private final SamplePair pair;
  private final Run run;
  private final int split;

  /** For the first sample's rows, and then the second's. */
  private final double[] lengths;

  private final boolean[] isUnmatched;
  private final Curve curve;

  Counterparts(SamplePair pair, Run run) {
    this.pair = pair;
    this.run = run.quiet();
    this.split = pair.first().size();
    this.lengths =
        MathArrays.concatenate(
            reachesOf(pair.first(), pair.second(), run.step(0, 0.4)),
            reachesOf(pair.second(), pair.first(), run.step(0.4, 0.8)));
    this.isUnmatched = new boolean[lengths.length];
    markIsolated();
    markNewClusters(0);
    markNewClusters(1);
    this.curve = curveOf(pair, run.step(0.8, 1));
    Elbow elbow = curve.elbow();
    double marked = Math.max(shareOf(0), shareOf(1));
    if (elbow.eps()
        > 1.25 * marked + 3 * Math.sqrt(marked / MOST_ROWS_FOR_CURVE) + 1.0 / MOST_ROWS_FOR_CURVE) {
      markFarClusters();
    }
  }

  /** Larger samples are thinned at random. */
  static Curve curveOf(SamplePair pair, Run run) {
    return TrimmingCurve.ofOrder(1)
        .withSeed(run.seed())
        .on(run.device())
        .withProgress(run.progress())
        .trace(
            Seeds.atMost(MOST_ROWS_FOR_CURVE, pair.first(), run.random(0)),
            Seeds.atMost(MOST_ROWS_FOR_CURVE, pair.second(), run.random(1)));
  }

  /**
   * Every row meets as many of the others as the work allows. Those that stay farthest then meet
   * sixteen times as many, and so on, since their counterparts may be rare.
   */
  private static double[] reachesOf(Sample rows, Sample others, Run run) {
    double[] lengths = new double[rows.size()];
    Arrays.fill(lengths, Double.POSITIVE_INFINITY);
    int[] open = IntStream.range(0, rows.size()).toArray();
    for (int pass = 0; ; pass++) {
      int count =
          (int)
              Math.max(
                  128 << Math.min(4 * pass, 20),
                  WORK_PER_PASS / (rows.dimension() + 10) / open.length);
      Sample met = Seeds.atMost(count, others, run.random(pass));
      double[] found =
          Neighbours.ranked(
              pass == 0 ? rows : rows.select(open),
              met,
              0,
              run.step(pass / (pass + 2.0), (pass + 1) / (pass + 3.0)));
      for (int i = 0; i < open.length; i++) {
        lengths[open[i]] = Math.min(lengths[open[i]], found[i]);
      }
      if (met.size() == others.size()) {
        return lengths;
      }
      int[] searched = open;
      int[] farthest =
          Indices.largestFirst(Arrays.stream(searched).mapToDouble(row -> lengths[row]).toArray());
      open = Arrays.stream(farthest).limit(1 + open.length / 16).map(i -> searched[i]).toArray();
    }
  }

  private void markIsolated() {
    Reaches reaches = new Reaches(pair, lengths);
    double floor = reaches.resolution(reaches.median(), run.random(2));
    reaches
        .gaps(floor, floor, true)
        .sorted()
        .filter(gap -> reaches.sharesBeyond(gap).eps() <= MOST_UNMATCHED && !matchEachOther(gap))
        .findFirst()
        .ifPresent(gap -> mark(row -> lengths[row] > gap));
  }

  /**
   * A sparse cluster that both samples have is beyond a gap too, but farther still from the rest.
   */
  private boolean matchEachOther(double gap) {
    int probed = 0;
    int matched = 0;
    for (int side = 0; side < 2; side++) {
      int[] beyond = Seeds.atMost(200, rowsOf(side, row -> lengths[row] > gap), run.random(3));
      int[] within =
          Seeds.atMost(2000, rowsOf(1 - side, row -> lengths[row] <= gap), run.random(4));
      if (beyond.length > 0) {
        double[] toTheRest =
            Neighbours.ranked(
                sampleOf(side).select(beyond), sampleOf(1 - side).select(within), 0, run);
        int offset = side * split;
        matched +=
            Indices.where(beyond.length, i -> toTheRest[i] > 2 * lengths[offset + beyond[i]])
                .length;
        probed += beyond.length;
      }
    }
    return matched > probed / 3;
  }

  /**
   * The elbow saw rows that have neighbours, only too few. Junk of that kind is a small far
   * cluster.
   */
  private void markFarClusters() {
    double[] radii = Isolation.radii(Pool.of(pair).rows(), 0.2, run);
    Reaches sorted = new Reaches(pair, radii);
    double floor = Math.max(sorted.median(), 1);
    sorted
        .gaps(floor, floor, false)
        .filter(gap -> sorted.sharesBeyond(gap).eps() <= 0.5)
        .min()
        .ifPresent(gap -> mark(row -> radii[row] > gap));
  }

  /**
   * Many columns blur the gap in reach to a near cluster. Along the line through its farthest rows,
   * a gap still shows.
   */
  private void markNewClusters(int side) {
    for (int found = 0; found < MOST_CLUSTERS; found++) {
      int[] own = farthestMatched(side, FEWEST_CLUSTER_ROWS);
      int[] others = farthestMatched(1 - side, 3);
      if (own.length < FEWEST_CLUSTER_ROWS
          || lengths[side * split + own[own.length - 1]]
              <= lengths[(1 - side) * split + others[others.length - 1]]) {
        return;
      }
      double[] along = lengthsAlong(side, own);
      Reaches line = new Reaches(pair, along);
      double beyondOthers =
          Arrays.stream(matched(1 - side))
              .mapToDouble(row -> along[(1 - side) * split + row])
              .max()
              .orElseThrow();
      OptionalDouble gap =
          line.gaps(beyondOthers, beyondOthers, true)
              .filter(
                  end ->
                      rowsOf(side, row -> along[row] > end).length >= FEWEST_CLUSTER_ROWS
                          && line.sharesBeyond(end).eps() <= MOST_UNMATCHED)
              .min();
      if (gap.isEmpty()) {
        return;
      }
      mark(row -> along[row] > gap.getAsDouble());
    }
  }

  private int[] farthestMatched(int side, int count) {
    SortedSet<Integer> farthest =
        new TreeSet<>(
            Comparator.<Integer>comparingDouble(row -> -lengths[side * split + row])
                .thenComparing(row -> row));
    for (int row : matched(side)) {
      if (farthest.size() < count
          || lengths[side * split + row] > lengths[side * split + farthest.last()]) {
        farthest.add(row);
      }
      if (farthest.size() > count) {
        farthest.remove(farthest.last());
      }
    }
    return farthest.stream().mapToInt(row -> row).toArray();
  }

  /** How far each matched row lies from the other sample's centre towards some rows, or 0. */
  private double[] lengthsAlong(int side, int[] rows) {
    double[] centre = ColumnScale.of(sampleOf(1 - side)).centres();
    double[] direction = new double[centre.length];
    Arrays.setAll(
        direction,
        axis ->
            Arrays.stream(rows)
                .mapToDouble(row -> sampleOf(side).get(row, axis) - centre[axis])
                .sum());
    double[] along = new double[lengths.length];
    for (int row : Indices.where(along.length, each -> !isUnmatched[each])) {
      Sample sample = sampleOf(row < split ? 0 : 1);
      for (int axis = 0; axis < centre.length; axis++) {
        along[row] +=
            direction[axis] * (sample.get(row < split ? row : row - split, axis) - centre[axis]);
      }
      along[row] = Math.max(0, along[row]);
    }
    return along;
  }

  private void mark(IntPredicate isChosen) {
    boolean[] before = isUnmatched.clone();
    IntStream.range(0, lengths.length).filter(isChosen).forEach(row -> isUnmatched[row] = true);
    if (matched(0).length == 0 || matched(1).length == 0) {
      System.arraycopy(before, 0, isUnmatched, 0, before.length);
    }
  }

  private Sample sampleOf(int side) {
    return side == 0 ? pair.first() : pair.second();
  }

  private int[] rowsOf(int side, IntPredicate isChosenInPool) {
    return Indices.where(sampleOf(side).size(), row -> isChosenInPool.test(side * split + row));
  }

  private double shareOf(int side) {
    Sample sample = sampleOf(side);
    int[] rows = rowsOf(side, row -> isUnmatched[row]);
    return sample.isWeighted()
        ? Arrays.stream(rows).mapToDouble(sample::mass).sum()
        : (double) rows.length / sample.size();
  }

  private int[] matched(int side) {
    return rowsOf(side, row -> !isUnmatched[row]);
  }

  Sample rest(int side) {
    int[] rows = matched(side);
    return rows.length == sampleOf(side).size() ? sampleOf(side) : sampleOf(side).select(rows);
  }

  /** {@code places} gives each row's place in the user's sample of {@code size} rows. */
  UnmatchedRows unmatched(int side, int[] places, int size) {
    double[] reaches = new double[size];
    for (int row = 0; row < places.length; row++) {
      reaches[places[row]] = lengths[side * split + row];
    }
    return new UnmatchedRows(
        Arrays.stream(rowsOf(side, row -> isUnmatched[row])).map(row -> places[row]).toArray(),
        shareOf(side),
        reaches);
  }

  Curve curve() {
    return curve;
  }
}
