package dev.barrow.internal;

import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.bridge.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The rows with mass of two samples, the first's and then the second's, to be permuted. A row's
 * weight stays with it.
 */
public final class Pool {
  private final RowPair given;
  private final int[] firstRows;
  private final int[] secondRows;

  /** Some callers need only the permutations, and no copy of the coordinates. */
  private final Supplier<HeldRows> rows;

  /** One for each row, or none if neither sample has any. */
  private final double[] weights;

  private Pool(
      RowPair given, int[] firstRows, int[] secondRows, double[] weights, Supplier<HeldRows> rows) {
    this.given = given;
    this.firstRows = firstRows;
    this.secondRows = secondRows;
    this.weights = weights;
    this.rows = rows;
  }

  public static Pool of(RowPair pair) {
    pair.checked();
    double[] weights =
        pair.first().isWeighted() || pair.second().isWeighted()
            ? PooledWeights.of(pair)
            : new double[0];
    return new Pool(
        pair,
        pair.first().rowsWithMass(),
        pair.second().rowsWithMass(),
        weights,
        new Lazy<>(() -> joined(pair, weights)));
  }

  private static HeldRows joined(RowPair pair, double[] weights) {
    HeldRows first = pair.first().withoutEmptyRows();
    HeldRows second = pair.second().withoutEmptyRows();
    Run.checkInterrupted();
    Numbers points = first.onHost().followedBy(second.onHost());
    Run.checkInterrupted();
    return weighted(points, weights);
  }

  private static HeldRows weighted(Numbers points, double[] weights) {
    Weights equal = Weights.uniform(points.rows());
    return new HeldRows(points, weights.length == 0 ? equal : equal.replacedBy(weights), false);
  }

  /** Returns the pool of some of each side's rows, which are counted from that side's start. */
  public Pool restrictedTo(int[] firstPlaces, int[] secondPlaces) {
    int[] first = Arrays.stream(firstPlaces).map(place -> firstRows[place]).toArray();
    int[] second = Arrays.stream(secondPlaces).map(place -> secondRows[place]).toArray();
    int[] places = concatenated(firstPlaces, secondPlaces, firstSize());
    double[] own =
        isWeighted() ? Arrays.stream(places).mapToDouble(this::weight).toArray() : weights;
    HeldRows kept = weighted(rows().onHost().select(places), own);
    return new Pool(given, first, second, own, () -> kept);
  }

  /** Returns the pools to permute for a test, which must hold its level under each of them. */
  public List<Pool> nulls() {
    List<double[]> others =
        isWeighted() ? PooledWeights.forUnlikeSpreads(weights, firstSize()) : List.of();
    return others.isEmpty() ? List.of(this) : others.stream().map(this::withWeights).toList();
  }

  private Pool withWeights(double[] other) {
    return new Pool(
        given, firstRows, secondRows, other, new Lazy<>(() -> weighted(rows().onHost(), other)));
  }

  /** Returns the pool with other coordinates for its rows, one row after another. */
  public Pool withRows(double[] rowMajor) {
    HeldRows replaced = rows().withRows(rowMajor);
    return new Pool(given, firstRows, secondRows, weights, () -> replaced);
  }

  private static int[] concatenated(int[] first, int[] second, int offset) {
    return IntStream.concat(Arrays.stream(first), Arrays.stream(second).map(row -> offset + row))
        .toArray();
  }

  public HeldRows rows() {
    return rows.get();
  }

  public int size() {
    return firstRows.length + secondRows.length;
  }

  public boolean isWeighted() {
    return weights.length > 0;
  }

  /** Returns a row's weight. Their mean is about 1. */
  public double weight(int row) {
    return isWeighted() ? weights[row] : 1;
  }

  /**
   * Returns the variance of the difference between a permutation's two means, if each row's is 1.
   * It is large where a heavy row falls in the smaller half.
   */
  public double varianceOf(boolean[] isFirst) {
    double[] totals = new double[2];
    for (int row = 0; row < isFirst.length; row++) {
      totals[isFirst[row] ? 0 : 1] += weight(row);
    }
    double variance = 0;
    for (int row = 0; row < isFirst.length; row++) {
      double mass = weight(row) / totals[isFirst[row] ? 0 : 1];
      variance += mass * mass;
    }
    return variance;
  }

  /** Returns how many of the rows, from the start, are the first sample's. */
  public int firstSize() {
    return firstRows.length;
  }

  /** Returns which rows of the first sample (side 0) or of the second (side 1) are in the pool. */
  public int[] givenRows(int side) {
    return side == 0 ? firstRows : secondRows;
  }

  /** Returns each row's number among all the given rows of both samples. */
  public int[] givenRows() {
    return concatenated(firstRows, secondRows, given.first().size());
  }

  /** Marks the rows of the first sample as it was given. */
  public boolean[] observed() {
    boolean[] isFirst = new boolean[size()];
    Arrays.fill(isFirst, 0, firstSize(), true);
    return isFirst;
  }

  /** Marks as many rows at random. */
  public boolean[] permute(RandomGenerator random) {
    return Seeds.choose(firstSize(), size(), random);
  }

  public RowPair split(boolean[] isFirst) {
    HeldRows all = rows();
    return new RowPair(
        all.select(Indices.where(isFirst.length, row -> isFirst[row])),
        all.select(Indices.where(isFirst.length, row -> !isFirst[row])));
  }
}
