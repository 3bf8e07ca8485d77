package dev.barrow.drift;

import dev.barrow.internal.Indices;
import dev.barrow.internal.statistics.Bins;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of both tables that take part, with their weights. Side 0 is the reference and side 1
 * the current table. Pooled rows count the reference's first.
 */
final class Split {
  /** Long columns are read in blocks of so many rows, which stay in the cache. */
  static final int BLOCK = 2048;

  private final int[][] rows;

  /** By row of the table, and relative to the mean of its side. */
  private final double @Nullable [][] weights;

  /** By place, if the rows lie in other cells than those that were compared. Otherwise empty. */
  private final List<SharedColumn> sources;

  private Split(int[][] rows, double @Nullable [][] weights) {
    this(rows, weights, List.of());
  }

  private Split(int[][] rows, double @Nullable [][] weights, List<SharedColumn> sources) {
    this.rows = rows;
    this.weights = weights;
    this.sources = sources;
  }

  /** Takes some rows that were not compared, from the current side of these columns. */
  static Split ofOthers(List<SharedColumn> sources, int[] rows) {
    return new Split(new int[][] {{}, rows}, null, sources);
  }

  /** Returns the column that holds these rows' cells of a compared one. */
  SharedColumn sourceOf(SharedColumn column) {
    return sources.isEmpty() ? column : sources.get(column.place());
  }

  /**
   * The rows of one table that have mass.
   *
   * @param weights by row of the table and relative to their mean, or null if it has none
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Side(int[] rows, double @Nullable [] weights) {
    static Side of(Table table) {
      if (table.weights().isEmpty()) {
        return new Side(upTo(table.size()), null);
      }
      double[] weights = weightsOf(table.weights().get());
      return new Side(Indices.where(weights.length, row -> weights[row] > 0), weights);
    }

    private double[] weightsOrOnes() {
      return weights != null
          ? weights
          : DoubleStream.generate(() -> 1).limit(rows.length).toArray();
    }
  }

  static Split of(Side reference, Side current) {
    return new Split(
        new int[][] {reference.rows(), current.rows()},
        reference.weights() == null && current.weights() == null
            ? null
            : new double[][] {reference.weightsOrOnes(), current.weightsOrOnes()});
  }

  private static int[] upTo(int size) {
    int[] rows = new int[size];
    for (int row = 0; row < size; row++) {
      rows[row] = row;
    }
    return rows;
  }

  private static double[] weightsOf(NumberColumn given) {
    double[] weights = new double[given.size()];
    Arrays.setAll(weights, row -> given.isMissing(row) ? 0 : given.get(row));
    double largest = Arrays.stream(weights).max().orElse(0);
    double mean =
        Arrays.stream(weights)
            .filter(each -> each > 0)
            .map(each -> each / largest)
            .average()
            .orElse(1);
    Arrays.setAll(weights, row -> weights[row] > 0 ? weights[row] / largest / mean : 0);
    return weights;
  }

  /** The array is shared, and rises. */
  int[] rows(int side) {
    return rows[side];
  }

  int size(int side) {
    return rows[side].length;
  }

  int size() {
    return size(0) + size(1);
  }

  int[] sizes() {
    return new int[] {size(0), size(1)};
  }

  boolean hasBothSides() {
    return size(0) > 0 && size(1) > 0;
  }

  boolean isWeighted() {
    return weights != null;
  }

  double weight(int side, int row) {
    return weights == null ? 1 : weights[side][row];
  }

  double[] weights(int side) {
    return Arrays.stream(rows[side]).mapToDouble(row -> weight(side, row)).toArray();
  }

  /** Returns each side's rows' weights, unless they are all equal. */
  double @Nullable [][] weightsBySide() {
    return weights == null ? null : new double[][] {weights(0), weights(1)};
  }

  double @Nullable [] pooledWeights() {
    return weights == null ? null : MathArrays.concatenate(weights(0), weights(1));
  }

  double massOf(int side, int[] chosen) {
    return weights == null
        ? chosen.length
        : Arrays.stream(chosen).mapToDouble(row -> weight(side, row)).sum();
  }

  /** Returns 1/n + 1/m, where a weighted side counts as the equal rows that would vary as much. */
  double noise() {
    return 1 / effectiveSize(0) + 1 / effectiveSize(1);
  }

  double effectiveSize(int side) {
    if (weights == null || size(side) == 0) {
      return size(side);
    }
    double mass = massOf(side, rows[side]);
    return mass * mass / Arrays.stream(weights(side)).map(weight -> weight * weight).sum();
  }

  /** A test of a row. */
  interface RowTest {
    boolean holds(int side, int row);
  }

  Split where(RowTest isKept) {
    int[][] kept = new int[2][];
    for (int side = 0; side < 2; side++) {
      int[] buffer = new int[size(side)];
      int count = 0;
      for (int row : rows[side]) {
        if (isKept.holds(side, row)) {
          buffer[count++] = row;
        }
      }
      kept[side] = count == buffer.length ? rows[side] : Arrays.copyOf(buffer, count);
    }
    return new Split(kept, weights, sources);
  }

  /** Keeps a random part of each side that is longer than this. */
  Split atMost(int most, RandomGenerator random) {
    return atMost(most, most, random);
  }

  Split atMost(int ofReference, int ofCurrent, RandomGenerator random) {
    return new Split(
        new int[][] {drawn(ofReference, rows[0], random), drawn(ofCurrent, rows[1], random)},
        weights);
  }

  /** Floyd's method draws only as often as it keeps a row. */
  static int[] drawn(int most, int[] from, RandomGenerator random) {
    if (from.length <= most) {
      return from;
    }
    BitSet places = new BitSet(from.length);
    for (int last = from.length - most; last < from.length; last++) {
      int place = random.nextInt(last + 1);
      places.set(places.get(place) ? last : place);
    }
    return places.stream().map(place -> from[place]).toArray();
  }

  /** A number that each row has. */
  interface RowValue {
    double of(int side, int row);
  }

  double[] pooled(RowValue value) {
    double[] values = new double[size()];
    int next = 0;
    for (int side = 0; side < 2; side++) {
      for (int row : rows[side]) {
        values[next++] = value.of(side, row);
      }
    }
    return values;
  }

  /** Cuts the pooled rows' values into those of the two sides. */
  double[][] bySide(double[] pooled) {
    return new double[][] {
      Arrays.copyOf(pooled, size(0)), Arrays.copyOfRange(pooled, size(0), pooled.length)
    };
  }

  /** Returns each side's rows whose pooled value passes a test. */
  int[][] rowsWhere(double[] pooled, DoublePredicate isChosen) {
    int[][] chosen = new int[2][];
    Arrays.setAll(
        chosen,
        side ->
            IntStream.range(0, size(side))
                .filter(i -> isChosen.test(pooled[side * size(0) + i]))
                .map(i -> rows[side][i])
                .toArray());
    return chosen;
  }

  /** Returns consecutive parts of one side each, whose pooled rows in turn are this split's. */
  List<Split> inParts(int mostRows) {
    List<Split> parts = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      for (int begin = 0; begin < size(side); begin += mostRows) {
        int[][] part = {{}, {}};
        part[side] = Arrays.copyOfRange(rows[side], begin, Math.min(size(side), begin + mostRows));
        parts.add(new Split(part, weights, sources));
      }
    }
    return parts;
  }

  /** Puts each row in one of so many bins, or in none for a negative number. */
  Bins binned(int bins, RowBin binOf) {
    if (weights != null) {
      Split present = where((side, row) -> binOf.of(side, row) >= 0);
      int[][] ofRows = new int[2][];
      Arrays.setAll(
          ofRows,
          side -> Arrays.stream(present.rows(side)).map(row -> binOf.of(side, row)).toArray());
      return Bins.ofRows(bins, ofRows, present.weightsBySide());
    }
    int[][] counts = new int[2][bins];
    for (int side = 0; side < 2; side++) {
      for (int row : rows[side]) {
        int bin = binOf.of(side, row);
        if (bin >= 0) {
          counts[side][bin]++;
        }
      }
    }
    return new Bins(counts);
  }

  /** A bin that each row has. */
  interface RowBin {
    int of(int side, int row);
  }
}
