package dev.barrow.report;

import dev.barrow.ModuleSupport;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one table that a picture stands for: those that have mass and are not junk. */
final class DrawnRows {
  private final Table table;
  private final @Nullable NumberColumn weights;
  private final int[] rows;

  /** Shuffled once, so that each picture need only look at the rows that it draws. */
  private final int[] shuffled;

  DrawnRows(Part part, int side) {
    table = part.table(side);
    weights = table.weights().orElse(null);
    BitSet junk = new BitSet();
    Arrays.stream(part.junk(side).rows()).forEach(junk::set);
    rows =
        IntStream.range(0, table.size()).filter(row -> !junk.get(row) && weight(row) > 0).toArray();
    shuffled = weights == null ? atMost(rows.length, rows) : new int[0];
  }

  Table table() {
    return table;
  }

  IntStream stream() {
    return Arrays.stream(rows);
  }

  double weight(int row) {
    return weights == null ? 1 : weights.get(row);
  }

  /** Returns the share of the mass that passes a test, among the rows that pass another, or NaN. */
  double share(IntPredicate test, IntPredicate among) {
    return stream().filter(among.and(test)).mapToDouble(this::weight).sum()
        / stream().filter(among).mapToDouble(this::weight).sum();
  }

  /**
   * Returns at most so many of the rows that pass a test, drawn by their weights if they have any.
   */
  int[] some(int most, IntPredicate test) {
    if (weights == null) {
      return Arrays.stream(shuffled).filter(test).limit(most).toArray();
    }
    int[] all = stream().filter(test).toArray();
    if (all.length == 0) {
      return all;
    }
    double[] sums = new double[all.length];
    Arrays.setAll(sums, i -> weight(all[i]) + (i == 0 ? 0 : sums[i - 1]));
    return ModuleSupport.random(0, 0)
        .doubles(most)
        .mapToInt(draw -> Arrays.binarySearch(sums, draw * sums[all.length - 1]))
        .map(found -> all[found < 0 ? -found - 1 : found])
        .toArray();
  }

  /** Returns a random part of some rows, in a random order that is the same at each call. */
  static int[] atMost(int most, int[] rows) {
    int[] drawn = rows.clone();
    RandomGenerator random = ModuleSupport.random(0, 0);
    int count = Math.min(most, rows.length);
    for (int i = 0; i < count; i++) {
      int other = random.nextInt(i, rows.length);
      int row = drawn[other];
      drawn[other] = drawn[i];
      drawn[i] = row;
    }
    return Arrays.copyOf(drawn, count);
  }
}
