#include "exact/multiscale.h"

#include <algorithm>

#include "exact/dense_simplex.h"
#include "exact/level.h"

namespace barrow {
namespace {

// Rows of the solution are places in the supports.
Solution solveSupports(const Context& context, const Costs& costs, Sides<const Support*> supports,
                       const Totals& totals, Reservation& memory) {
  if (auto solution = solveDenseSimplex(context, costs, supports, totals, memory)) {
    return std::move(*solution);
  }
  Problem problem{costs, totals, memory};
  Level level(context, problem, *supports[0], *supports[1]);
  level.solve();
  Solution solution{level.plan()};
  const bool isFree = solution.cost(totals) == 0;
  if (!isFree) solution.dualSlack = level.dualSlack();
  for (int side = 0; side < 2; ++side) {
    for (const Wide& potential : level.potentials(side).first(supports[side]->rows.size())) {
      solution.potentials[side].push_back(isFree ? 0 : potential.high);
    }
  }
  return solution;
}

}  // namespace

Solution solveMultiscale(const Context& context, const Costs& costs, const Masses& masses,
                         Selection orderings, Reservation& memory) {
  const Sides<Groups> merged = {Groups::ofRepeats(orderings[0], masses.capacities[0]),
                                Groups::ofRepeats(orderings[1], masses.capacities[1])};
  Solution solution = solveSupports(context, costs, {&merged[0].support(), &merged[1].support()},
                                    masses.totals, memory);
  for (int side = 0; side < 2; ++side) {
    solution.plan = merged[side].splitFlows(solution.plan, side);
    solution.potentials[side] = merged[side].spread(solution.potentials[side]);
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
