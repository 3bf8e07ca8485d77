package dev.barrow.bench;

import com.google.ortools.Loader;
import com.google.ortools.graph.MinCostFlow;
import com.google.ortools.graph.MinCostFlowBase;
import dev.barrow.Sample;
import dev.barrow.SamplePair;

/** The exact distance between unweighted samples of one size, by OR-Tools' min-cost flow. */
final class OrToolsPeer {
  /** OR-Tools takes whole costs. This many units to 1 keep ten digits without overflow. */
  private static final double UNITS = 1e10;

  private OrToolsPeer() {}

  static double cost(Workload workload) {
    Loader.loadNativeLibraries();
    SamplePair pair = workload.pairs().get(0);
    int n = pair.first().size();
    long trimmed = Math.round(workload.number("eps") * n);
    double p = workload.number("p");
    MinCostFlow flow = new MinCostFlow();
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        long cost = Math.round(UNITS * pairCost(pair.first(), i, pair.second(), j, p));
        flow.addArcWithCapacityAndUnitCost(i, n + j, 1, cost);
      }
      flow.addArcWithCapacityAndUnitCost(i, 2 * n + 1, 1, 0);
      flow.addArcWithCapacityAndUnitCost(2 * n, n + i, 1, 0);
      flow.setNodeSupply(i, 1);
      flow.setNodeSupply(n + i, -1);
    }
    flow.setNodeSupply(2 * n, trimmed);
    flow.setNodeSupply(2 * n + 1, -trimmed);
    MinCostFlowBase.Status status = flow.solve();
    double cost = (double) flow.getOptimalCost() / UNITS / n;
    flow.delete();
    if (status != MinCostFlowBase.Status.OPTIMAL) {
      throw new IllegalStateException("OR-Tools ended with " + status);
    }
    return cost;
  }

  private static double pairCost(Sample x, int i, Sample y, int j, double p) {
    double squares = 0;
    for (int axis = 0; axis < x.dimension(); axis++) {
      double gap = x.get(i, axis) - y.get(j, axis);
      squares += gap * gap;
    }
    return p == 2 ? squares : Math.pow(Math.sqrt(squares), p);
  }
}
