package dev.barrow.internal;

import dev.barrow.internal.bridge.HeldRows;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Seeded randomness that does not depend on the order in which work is done. */
public final class Seeds {
  private Seeds() {}

  /** Gives each stream of one seed its own generator, whose numbers Java's specification fixes. */
  public static Random random(long seed, long stream) {
    long bits = (seed + 0x9e3779b97f4a7c15L) * 0xbf58476d1ce4e5b9L + stream;
    bits = (bits ^ (bits >>> 31)) * 0x94d049bb133111ebL;
    return new Random(bits ^ (bits >>> 29));
  }

  /** Like {@link #random}, for drawing a number for each row. */
  public static SplittableRandom fast(long seed, long stream) {
    return new SplittableRandom(random(seed, stream).nextLong());
  }

  /** Marks a random {@code count} of {@code size} places. */
  public static boolean[] choose(int count, int size, RandomGenerator random) {
    boolean[] isChosen = new boolean[size];
    long wanted = count;
    for (int i = 0; i < size; i++) {
      // Arithmetic instead of a branch, which would be mispredicted half the time.
      long taken = (Math.multiplyHigh(random.nextLong() >>> 1, 2L * (size - i)) - wanted) >>> 63;
      isChosen[i] = taken != 0;
      wanted -= taken;
    }
    return isChosen;
  }

  /** Returns the numbers below {@code size} in a random order. */
  public static int[] permutation(int size, RandomGenerator random) {
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  /** Returns a random {@code most} of a sample's rows with mass, or the sample. */
  public static HeldRows atMost(int most, HeldRows sample, RandomGenerator random) {
    return sample.size() <= most
        ? sample
        : sample.select(atMost(most, sample.rowsWithMass(), random));
  }

  /** Returns a random {@code most} of some rows, or all of them, in their order. */
  public static int[] atMost(int most, int[] rows, RandomGenerator random) {
    if (rows.length <= most) {
      return rows;
    }
    boolean[] isChosen = choose(most, rows.length, random);
    return IntStream.range(0, rows.length).filter(i -> isChosen[i]).map(i -> rows[i]).toArray();
  }
}
