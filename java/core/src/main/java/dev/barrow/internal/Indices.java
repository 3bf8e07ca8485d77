package dev.barrow.internal;

import dev.barrow.internal.bridge.HeldRows;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.KthSelector;

/** Lists of row numbers. */
public final class Indices {
  private static final long ROW_BITS = (1 << 29) - 1;

  private Indices() {}

  public static int[] where(int size, IntPredicate isChosen) {
    return IntStream.range(0, size).filter(isChosen).toArray();
  }

  /** Sorts by all but the last 29 bits of a key. Equal ones keep their order. */
  public static int[] byKey(int size, IntToLongFunction keyOf) {
    long[] keys = new long[size];
    Arrays.setAll(keys, row -> (keyOf.applyAsLong(row) & ~ROW_BITS) | row);
    Run.checkInterrupted();
    Arrays.sort(keys);
    Run.checkInterrupted();
    return Arrays.stream(keys).mapToInt(key -> (int) (key & ROW_BITS)).toArray();
  }

  /** Sorts numbers that are not negative by their first seven digits, the largest first. */
  public static int[] largestFirst(double[] values) {
    return byKey(values.length, row -> ~Double.doubleToLongBits(values[row]));
  }

  /** Like {@link #largestFirst}, but returns at most so many of some rows, and sorts no others. */
  public static int[] largestAmong(int[] rows, double[] values, int count) {
    double least =
        count >= rows.length
            ? 0
            : new KthSelector().select(valuesOf(rows, values), null, rows.length - count);
    int[] large = Arrays.stream(rows).filter(row -> values[row] >= least).toArray();
    return Arrays.stream(largestFirst(valuesOf(large, values)))
        .limit(count)
        .map(i -> large[i])
        .toArray();
  }

  /**
   * Returns the first rows with mass of {@link #largestFirst}: enough to pass the share, or all.
   */
  public static int[] largestPast(double[] values, double[] masses, double share) {
    int[] rows = where(masses.length, row -> masses[row] > 0);
    for (long count = 16 + (long) (1.1 * share * rows.length); ; count *= 4) {
      int[] order = largestAmong(rows, values, (int) Math.min(count, rows.length));
      if (order.length == rows.length || upToMass(order, masses, share).length < order.length) {
        return order;
      }
    }
  }

  /** Returns the rows with the largest values whose masses add up to at most the share. */
  public static int[] largestUpTo(double[] values, double[] masses, double share) {
    return upToMass(largestPast(values, masses, share), masses, share);
  }

  private static double[] valuesOf(int[] rows, double[] values) {
    return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
  }

  /** Cuts the mass along {@code order} into equal parts, and returns the last row of each. */
  public static int[] evenlyByMass(int[] order, HeldRows sample, int count) {
    int[] drawn = new int[count];
    int place = 0;
    double passed = sample.mass(order[0]);
    for (int i = 0; i < count; i++) {
      while (passed < (i + 0.999) / count && place + 1 < order.length) {
        passed += sample.mass(order[++place]);
      }
      drawn[i] = order[place];
    }
    return drawn;
  }

  /** Returns the first rows of {@code order} whose masses add up to at most {@code share}. */
  public static int[] upToMass(int[] order, double[] masses, double share) {
    int count = 0;
    for (double left = share * (1 + 1e-9); count < order.length && masses[order[count]] <= left; ) {
      left -= masses[order[count++]];
    }
    return Arrays.copyOf(order, count);
  }
}
