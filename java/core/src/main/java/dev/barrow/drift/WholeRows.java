package dev.barrow.drift;

import dev.barrow.CostMatrix;
import dev.barrow.Curve;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.TrimmingCurve;
import dev.barrow.access.Internals;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Lazy;
import dev.barrow.internal.Pool;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Neighbours;
import dev.barrow.internal.sliced.SlicedPermutations;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The transport distances between two tables' whole rows, each computed when it is asked for. */
final class WholeRows {
  /** Up to this many rows per table, an exact solve takes a fraction of a second. */
  static final int MOST_EXACT_ROWS = 5000;

  private static final int MOST_ROWS_FOR_CURVE = 2000;

  /** A sliced distance takes a random part of a table that has more numbers than this. */
  private static final int MOST_NUMBERS = 1_000_000;

  private static final int EXACT_PERMUTATIONS = 3;
  private static final int SLICED_PERMUTATIONS = 8;
  private static final int PROJECTIONS = 64;

  /** The arithmetic that the search for the junk rows' neighbours may spend. */
  private static final double NEIGHBOUR_WORK = 5e9;

  private final Split all;
  private final Split rest;
  private final ComparisonOptions options;
  private final Supplier<RowPoints> points;
  private final Supplier<Movement> movement = new Lazy<>(this::measure);
  private final Supplier<Curve> curve = new Lazy<>(this::trace);

  WholeRows(List<ColumnProfile> profiles, Split all, Split rest, ComparisonOptions options) {
    this.all = all;
    this.rest = rest;
    this.options = options;
    this.points =
        new Lazy<>(() -> new RowPoints(profiles, all.atMost(MOST_EXACT_ROWS, run().random(0))));
  }

  private Run run() {
    return options.run().afterwards().fork(-4);
  }

  boolean exist() {
    return rest.hasBothSides() && points.get().dimension() > 0;
  }

  Movement movement() {
    return movement.get();
  }

  Curve curve() {
    return curve.get();
  }

  Sample points(int side, int[] rows) {
    if (!exist()) {
      throw new IllegalStateException("the tables share no rows of values to compare");
    }
    return points.get().of(side, rows);
  }

  private SamplePair samplesOf(Split split) {
    Sample[] samples = new Sample[2];
    for (int side = 0; side < 2; side++) {
      Sample rows = points(side, split.rows(side));
      samples[side] = split.isWeighted() ? rows.withWeights(split.weights(side)) : rows;
    }
    return new SamplePair(samples[0], samples[1]);
  }

  private Curve trace() {
    return curveOf(samplesOf(all.atMost(MOST_ROWS_FOR_CURVE, run().random(1))), run());
  }

  /** Larger samples are thinned at random. */
  static Curve curveOf(SamplePair pair, Run run) {
    return TrimmingCurve.ofOrder(1)
        .withSeed(run.seed())
        .on(Internals.deviceOf(run))
        .withProgress(Internals.listenerOf(run))
        .trace(
            pair.first().atMost(MOST_ROWS_FOR_CURVE, run.random(0)),
            pair.second().atMost(MOST_ROWS_FOR_CURVE, run.random(1)));
  }

  private int mostSlicedRows() {
    return Math.max(MOST_EXACT_ROWS, MOST_NUMBERS / points.get().dimension());
  }

  /** Returns the exact distance between the rows that are not junk, of which many are thinned. */
  double exactDistance() {
    if (!exist()) {
      return Double.NaN;
    }
    return points.get().dimension() == 1
        ? sliced(rest, Integer.MAX_VALUE, 1)[0]
        : exact(rest.atMost(MOST_EXACT_ROWS, run().random(2)), 1)[0];
  }

  private Movement measure() {
    if (!exist()) {
      return new Movement(Double.NaN, Double.NaN, Double.NaN, true);
    }
    boolean isLine = points.get().dimension() == 1;
    boolean isExact =
        options.method().isExact(isLine || Math.max(all.size(0), all.size(1)) <= MOST_EXACT_ROWS);
    boolean isWhole = rest.size() == all.size();
    double[] distances;
    double plain;
    if (isExact && !isLine) {
      distances = exact(rest, 1 + EXACT_PERMUTATIONS);
      plain = isWhole ? distances[0] : exact(all, 1)[0];
    } else {
      int most = isLine ? Integer.MAX_VALUE : mostSlicedRows();
      distances = sliced(rest, most, SLICED_PERMUTATIONS);
      plain = isWhole ? distances[0] : sliced(all, most, 1)[0];
    }
    return new Movement(
        distances[0], plain, Arrays.stream(distances).skip(1).average().orElseThrow(), isExact);
  }

  /** Returns the observed distance, and then those of permutations. */
  private double[] sliced(Split split, int mostRows, int permutations) {
    Pool pool = Pool.of(Internals.rowsOf(samplesOf(split.atMost(mostRows, run().random(2)))));
    return SlicedPermutations.means(pool, 1, PROJECTIONS, permutations, run());
  }

  private double[] exact(Split split, int permutations) {
    Run run = run();
    RobustWasserstein solver = RobustWasserstein.ofOrder(1).on(Internals.deviceOf(run));
    if (!points.get().isFaithful()) {
      return IntStream.range(0, permutations)
          .mapToDouble(permutation -> solver.solve(costsOf(split, permutation, run)).distance())
          .toArray();
    }
    Pool pool = Pool.of(Internals.rowsOf(samplesOf(split)));
    return solver
        .solveAll(
            IntStream.range(0, permutations)
                .mapToObj(permutation ->
                    Internals.samplesOf(
                        pool.split(SlicedPermutations.permutation(pool, permutation, run))))
                .toList())
        .stream()
        .mapToDouble(outcome -> outcome.get().distance())
        .toArray();
  }

  private CostMatrix costsOf(Split split, int permutation, Run run) {
    boolean[] drawn = Seeds.choose(split.size(0), split.size(), run.random(permutation));
    IntPredicate isFirst = row -> permutation == 0 ? row < split.size(0) : drawn[row];
    int[] first = Indices.where(split.size(), isFirst);
    int[] second = Indices.where(split.size(), isFirst.negate());
    CostMatrix costs = CostMatrix.of(points.get().costs(split, first, second, run), second.length);
    double[] weights = split.pooledWeights();
    return weights == null
        ? costs
        : costs.withWeights(
            Arrays.stream(first).mapToDouble(row -> weights[row]).toArray(),
            Arrays.stream(second).mapToDouble(row -> weights[row]).toArray());
  }

  /** Returns each row's distance from the nearest row in a sample of the other side. */
  double[] neighbourDistances(int side, int[] rows) {
    double[] neighbourDistances = new double[rows.length];
    if (!exist() || rows.length == 0) {
      return neighbourDistances;
    }
    Run run = run();
    double affordable = NEIGHBOUR_WORK / points.get().dimension() / rows.length;
    int met = (int) Math.max(128, Math.min(mostSlicedRows(), affordable));
    Sample others = points(1 - side, Split.drawn(met, all.rows(1 - side), run.random(3)));
    for (int begin = 0; begin < rows.length; begin += MOST_EXACT_ROWS) {
      int[] part = Arrays.copyOfRange(rows, begin, Math.min(rows.length, begin + MOST_EXACT_ROWS));
      double[] lengths =
          Neighbours.ranked(Internals.rowsOf(points(side, part)), Internals.rowsOf(others), 0, run);
      for (int i = 0; i < part.length; i++) {
        neighbourDistances[begin + i] = all.weight(side, part[i]) > 0 ? lengths[i] : 0;
      }
    }
    return neighbourDistances;
  }
}
