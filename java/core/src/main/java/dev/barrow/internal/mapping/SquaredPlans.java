package dev.barrow.internal.mapping;

import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.BatchResults;
import dev.barrow.internal.bridge.ExactCalls;
import dev.barrow.internal.bridge.ExactSolution;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.Measure;
import dev.barrow.internal.bridge.RowMetric;
import dev.barrow.internal.bridge.RowPair;
import java.util.ArrayList;
import java.util.List;

/** Exact plans for the squared Euclidean cost, which no translation of a sample changes. */
final class SquaredPlans {
  private static final Measure UNTRIMMED = new Measure(RowMetric.EUCLIDEAN, 2, 0, 0, true, 1);

  private SquaredPlans() {}

  static HeldRows ordered(HeldRows rows, Run run) {
    return new ExactCalls(run.quiet(), UNTRIMMED, false).ordered(rows);
  }

  /** Solves in parallel, and throws the first failure. */
  static List<ExactSolution> solve(List<RowPair> pairs, Run run) {
    BatchResults<ExactSolution> results = new ExactCalls(run, UNTRIMMED, false).solve(pairs);
    List<ExactSolution> plans = new ArrayList<>();
    for (int pair = 0; pair < pairs.size(); pair++) {
      results
          .failure(pair)
          .ifPresent(failure -> {
            throw failure;
          });
      plans.add(results.result(pair));
    }
    return plans;
  }
}
