package dev.barrow;

import dev.barrow.internal.Pool;
import dev.barrow.internal.bridge.RowPair;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Tests whether two samples must move mass across a gap that their permutations need not cross. */
final class PermutedCrossings {
  private static final int COUNT = 19;
  private static final int AT_ONCE = 4;

  /** At a high order, mass takes a long move only where no chain of short ones exists. */
  private static final double ORDER = 4;

  private PermutedCrossings() {}

  /**
   * Returns whether, trimmed by {@code eps}, the samples must move mass across a gap longer than
   * {@code length}, and none of their permutations must.
   */
  static boolean onlyTheSamplesCross(
      Settings settings, SamplePair pair, Random random, double eps, double length) {
    RobustWasserstein exact = RobustWasserstein.ofOrder(ORDER).trimming(eps).on(settings.device());
    if (!anyCrosses(exact, List.of(pair), length)) {
      return false;
    }
    Pool pool = Pool.of(pair.rows());
    for (int done = 0; done < COUNT; done += AT_ONCE) {
      List<SamplePair> permutations = new ArrayList<>();
      while (permutations.size() < Math.min(AT_ONCE, COUNT - done)) {
        permutations.add(SamplePair.of(pool.split(pool.permute(random))));
      }
      if (anyCrosses(exact, permutations, length)) {
        return false;
      }
    }
    return true;
  }

  private static boolean anyCrosses(
      RobustWasserstein exact, List<SamplePair> pairs, double length) {
    List<Outcome<Transport>> outcomes = exact.solveAll(pairs);
    for (int i = 0; i < pairs.size(); i++) {
      RowPair pair = pairs.get(i).rows();
      Plan plan = outcomes.get(i).get().plan();
      for (int move = 0; move < plan.size(); move++) {
        if (pair.distance(plan.firstRow(move), pair.first().size() + plan.secondRow(move))
            > length) {
          return true;
        }
      }
    }
    return false;
  }
}
