package dev.barrow.internal;

import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Numbers;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.bridge.Weights;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * The rows with mass of two samples, the first's and then the second's, to be permuted. A row's
 * weight is relative to the mean of its own sample, and stays with it.
 */
public final class Pool {
  private final RowPair given;
  private final int[] firstRows;
  private final int[] secondRows;

  /** Some callers need only the permutations, and no copy of the coordinates. */
  private final Supplier<HeldRows> rows;

  private Pool(RowPair given, int[] firstRows, int[] secondRows, Supplier<HeldRows> rows) {
    this.given = given;
    this.firstRows = firstRows;
    this.secondRows = secondRows;
    this.rows = rows;
  }

  public static Pool of(RowPair pair) {
    pair.checked();
    return new Pool(
        pair,
        pair.first().rowsWithMass(),
        pair.second().rowsWithMass(),
        new Lazy<>(() -> joined(pair)));
  }

  private static HeldRows joined(RowPair pair) {
    HeldRows first = pair.first().withoutEmptyRows();
    HeldRows second = pair.second().withoutEmptyRows();
    Run.checkInterrupted();
    Numbers points = first.onHost().followedBy(second.onHost());
    Run.checkInterrupted();
    return weighted(points, first.weights(), second.weights());
  }

  private static HeldRows weighted(Numbers points, Weights first, Weights second) {
    Weights weights = Weights.uniform(points.rows());
    if (first.areGiven() || second.areGiven()) {
      weights =
          weights.replacedBy(
              MathArrays.concatenate(
                  MathArrays.scale(first.rows(), first.masses()),
                  MathArrays.scale(second.rows(), second.masses())));
    }
    return new HeldRows(points, weights, false);
  }

  /** Returns the pool of some of each side's rows, which are counted from that side's start. */
  public Pool restrictedTo(int[] firstPlaces, int[] secondPlaces) {
    int[] first = Arrays.stream(firstPlaces).map(place -> firstRows[place]).toArray();
    int[] second = Arrays.stream(secondPlaces).map(place -> secondRows[place]).toArray();
    HeldRows kept =
        weighted(
            rows().onHost().select(concatenated(firstPlaces, secondPlaces, firstSize())),
            given.first().weights().select(first).withoutEmptyRows(),
            given.second().weights().select(second).withoutEmptyRows());
    return new Pool(given, first, second, () -> kept);
  }

  /** Returns the pool with other coordinates for its rows, one row after another. */
  public Pool withRows(double[] rowMajor) {
    HeldRows replaced = rows().withRows(rowMajor);
    return new Pool(given, firstRows, secondRows, () -> replaced);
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
  public boolean[] deal(RandomGenerator random) {
    return Seeds.choose(firstSize(), size(), random);
  }

  public RowPair split(boolean[] isFirst) {
    HeldRows all = rows();
    return new RowPair(
        all.select(Indices.where(isFirst.length, row -> isFirst[row])),
        all.select(Indices.where(isFirst.length, row -> !isFirst[row])));
  }
}
