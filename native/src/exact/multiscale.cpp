#include "exact/multiscale.h"

#include <algorithm>

#include "exact/level.h"

namespace barrow {

Solution solveMultiscale(const Context& context, const Costs& costs, const Masses& masses,
                         Selection orderings, Reservation& memory) {
  const Sides<Groups> merged = {Groups::ofRepeats(orderings[0], masses.capacities[0]),
                                Groups::ofRepeats(orderings[1], masses.capacities[1])};
  Problem problem{costs, masses.totals, memory};
  Solution solution = Solution::empty(masses);

  Level level(context, problem, merged[0].support(), merged[1].support());
  level.solve();
  solution.plan = merged[1].splitFlows(merged[0].splitFlows(level.plan(), 0), 1);
  if (solution.cost(masses.totals) == 0) return solution;
  solution.dualSlack = level.dualSlack();
  for (int side = 0; side < 2; ++side) {
    std::vector<double> values;
    for (const Wide& potential : level.potentials(side)) values.push_back(potential.high);
    values.pop_back();
    solution.potentials[side] = merged[side].spread(values);
  }
  return solution;
}

double multiscaleBytes(double rows, int dimension) {
  const double known = dimension > Boxes::kMostAxes ? Repricer::kMostKnown * sizeof(Candidate) : 0;
  // A search of the doubtful pairs packs their points again.
  const double screens = known > 0 ? 1.5 : 1;
  return rows * (kSimplexBytesPerNode + screens * Pricer::bytesPerPoint(dimension) + known);
}

}  // namespace barrow
