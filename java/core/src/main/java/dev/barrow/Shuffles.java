package dev.barrow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** What two samples would look like if their rows had been dealt out at random. */
final class Shuffles {
  private static final int COUNT = 19;
  private static final int AT_ONCE = 4;

  /** At a high order, mass takes a long move only where no chain of short ones exists. */
  private static final double ORDER = 4;

  private Shuffles() {}

  /**
   * Returns whether, trimmed by {@code eps}, the samples must move mass across a gap longer than
   * {@code length}, and none of their shuffles must.
   */
  static boolean onlyTheSamplesCross(
      Settings settings, SamplePair pair, Random random, double eps, double length) {
    RobustWasserstein exact = RobustWasserstein.ofOrder(ORDER).trimming(eps).on(settings.device());
    if (!anyCrosses(exact, List.of(pair), length)) {
      return false;
    }
    for (int done = 0; done < COUNT; done += AT_ONCE) {
      List<SamplePair> shuffles = new ArrayList<>();
      while (shuffles.size() < Math.min(AT_ONCE, COUNT - done)) {
        shuffles.add(of(pair, random));
      }
      if (anyCrosses(exact, shuffles, length)) {
        return false;
      }
    }
    return true;
  }

  private static boolean anyCrosses(
      RobustWasserstein exact, List<SamplePair> pairs, double length) {
    List<Outcome<Transport>> outcomes = exact.solveAll(pairs);
    for (int i = 0; i < pairs.size(); i++) {
      Plan plan = outcomes.get(i).get().plan();
      for (int move = 0; move < plan.size(); move++) {
        if (pairs
                .get(i)
                .first()
                .distance(plan.firstRow(move), pairs.get(i).second(), plan.secondRow(move))
            > length) {
          return true;
        }
      }
    }
    return false;
  }

  private static SamplePair of(SamplePair pair, Random random) {
    int[] rows = IntStream.range(0, pair.rows()).filter(row -> pair.pooledMass(row) > 0).toArray();
    int split = (int) Arrays.stream(rows).filter(row -> row < pair.first().size()).count();
    for (int i = rows.length - 1; i > 0; i--) {
      int other = random.nextInt(i + 1);
      int held = rows[i];
      rows[i] = rows[other];
      rows[other] = held;
    }
    return new SamplePair(
        gather(pair, Arrays.copyOf(rows, split)),
        gather(pair, Arrays.copyOfRange(rows, split, rows.length)));
  }

  private static Sample gather(SamplePair pair, int[] rows) {
    int dimension = pair.first().dimension();
    double[] points = new double[rows.length * dimension];
    double[] weights = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      boolean isFirst = rows[i] < pair.first().size();
      Sample source = isFirst ? pair.first() : pair.second();
      int row = isFirst ? rows[i] : rows[i] - pair.first().size();
      for (int column = 0; column < dimension; column++) {
        points[i * dimension + column] = source.get(row, column);
      }
      weights[i] = pair.pooledWeight(rows[i]);
    }
    Sample sample = Sample.of(points, dimension);
    return pair.first().weights().areGiven() || pair.second().weights().areGiven()
        ? sample.withWeights(weights)
        : sample;
  }
}
