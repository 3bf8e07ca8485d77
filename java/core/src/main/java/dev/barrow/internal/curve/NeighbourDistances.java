package dev.barrow.internal.curve;

import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.RowPair;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The distance from each row of two samples to the nearest row of the other, and the gaps among
 * those distances.
 */
final class NeighbourDistances {
  /** The least factor that counts as a gap whatever the tail. */
  static final double LEAST_JUMP = 1.7;

  /**
   * How many times its usual size a gap in a tail must be, and over how many ranks that is judged.
   */
  private static final double LEAST_SURPRISE = 6;

  private static final int TAIL_RANKS = 20;

  private static final int PROBES = 400;

  private final RowPair pair;
  private final double[] lengths;
  private final double[] sorted;

  /** Takes the lengths of the first sample's rows, and then the second's. */
  NeighbourDistances(RowPair pair, double[] lengths) {
    this.pair = pair;
    this.lengths = lengths;
    this.sorted = lengths.clone();
    Arrays.sort(sorted);
  }

  /** Returns each sample's mass whose nearest neighbour is farther than this. */
  Shares sharesBeyond(double radius) {
    int split = pair.first().size();
    double first = pair.first().weights().massOf(row -> lengths[row] > radius);
    double second = pair.second().weights().massOf(row -> lengths[split + row] > radius);
    return new Shares(first, second);
  }

  /**
   * Returns the lower ends of the gaps, ending above {@code edge}, that a tail would not make. In a
   * power-law tail of index α, the k-th log gap from the top times k is exponential with mean 1/α,
   * so the gaps that follow say what to expect. Distances below {@code floor} count as that.
   */
  DoubleStream gaps(double edge, double floor) {
    return IntStream.iterate(
            1, rank -> rank < sorted.length && lengthAt(rank, floor) > edge, rank -> rank + 1)
        .filter(rank -> isLong(rank, floor))
        .mapToDouble(rank -> lengthAt(rank + 1, floor));
  }

  private boolean isLong(int rank, double floor) {
    double gap = gapAt(rank, floor);
    return gap >= Math.log(LEAST_JUMP)
        && rank * gap >= LEAST_SURPRISE * Math.clamp(usualAfter(rank, floor), 0.25, 1.5);
  }

  private double usualAfter(int rank, double floor) {
    double usual = 0;
    for (int next = rank + 1; next <= rank + TAIL_RANKS && lengthAt(next + 1, floor) > 0; next++) {
      usual += next * gapAt(next, floor) / TAIL_RANKS;
    }
    return usual;
  }

  private double lengthAt(int rank, double floor) {
    return Math.max(floor, sorted[Math.max(0, sorted.length - rank)]);
  }

  private double gapAt(int rank, double floor) {
    return Math.log(lengthAt(rank, floor) / lengthAt(rank + 1, floor));
  }

  /**
   * A short distance between two rows of one sample that both have counterparts within {@code
   * radius}. Jumps among shorter lengths are grain, and on a grid so is the first step.
   */
  double resolution(double radius, RandomGenerator random) {
    double[] found = new double[PROBES];
    int positive = 0;
    boolean hasTies = false;
    for (int probe = 0; probe < PROBES; probe++) {
      HeldRows sample = probe % 2 == 0 ? pair.first() : pair.second();
      int offset = probe % 2 * pair.first().size();
      int a = random.nextInt(sample.size());
      int b = random.nextInt(sample.size());
      if (sample.mass(a) == 0
          || sample.mass(b) == 0
          || Math.max(lengths[offset + a], lengths[offset + b]) > 2 * radius) {
        continue;
      }
      hasTies |= lengths[offset + a] == 0;
      found[positive] = pair.distance(offset + a, offset + b);
      positive += found[positive] > 0 ? 1 : 0;
    }
    Arrays.sort(found, 0, positive);
    double usual = found[positive * 15 / 100];
    return hasTies ? Math.max(usual, 2 * found[0]) : usual;
  }
}
