#include "exact/multiscale.h"

#include <algorithm>

#include "exact/level.h"

namespace barrow {
namespace {

std::vector<int> emptyRows(const Masses& masses, int side) {
  std::vector<int> rows;
  for (int row = 0; row < std::ssize(masses.capacities[side]); ++row) {
    if (masses.capacities[side][row] == 0) rows.push_back(row);
  }
  return rows;
}

// A row without mass takes the highest potential that keeps the dual feasible and its value.
void fillEmptyRows(const Context& context, Problem& problem, int side, std::span<const int> rows,
                   std::span<const int> targets, double ceiling, Solution& solution) {
  if (rows.empty()) return;
  Selection selection;
  selection[side] = rows;
  selection[1 - side] = targets;
  const std::vector<Wide> own(rows.size());
  std::vector<Wide> others;
  for (const int target : targets) others.push_back({solution.potentials[1 - side][target]});
  Search search{.side = side};
  search.potentials[side] = own;
  search.potentials[1 - side] = others;
  const auto found =
      Pricer(context, problem.costs, selection, problem.floatsSuffice).search(search);
  for (size_t i = 0; i < rows.size(); ++i) {
    solution.potentials[side][rows[i]] =
        std::min(ceiling, found[i].cost - others[found[i].target].high);
  }
}

}  // namespace

Solution solveMultiscale(const Context& context, const Costs& costs, const Masses& masses,
                         Selection orderings, Reservation& memory) {
  const Sides<Groups> merged = {Groups::ofRepeats(orderings[0], masses.capacities[0]),
                                Groups::ofRepeats(orderings[1], masses.capacities[1])};
  Problem problem{costs, masses.totals, memory};
  Solution solution = Solution::empty(masses);

  Sides<double> ceilings = {0, 0};
  {
    Level level(context, problem, merged[0].support(), merged[1].support());
    level.solve();
    solution.plan = merged[1].splitFlows(merged[0].splitFlows(level.plan(), 0), 1);
    const auto isFree = [](const Flow& flow) { return flow.cost == 0; };
    if (std::all_of(solution.plan.begin(), solution.plan.end(), isFree)) return solution;
    solution.dualSlack = level.dualSlack();
    for (int side = 0; side < 2; ++side) {
      std::vector<double> values;
      for (const Wide& potential : level.potentials(side)) values.push_back(potential.high);
      values.pop_back();
      ceilings[side] = *std::max_element(values.begin(), values.end());
      solution.potentials[side] = merged[side].spread(values);
    }
  }
  const Sides<std::vector<int>> empty = {emptyRows(masses, 0), emptyRows(masses, 1)};
  fillEmptyRows(context, problem, 0, empty[0], merged[1].support().rows, ceilings[0], solution);
  std::vector<int> firstRows = merged[0].support().rows;
  firstRows.insert(firstRows.end(), empty[0].begin(), empty[0].end());
  fillEmptyRows(context, problem, 1, empty[1], firstRows, ceilings[1], solution);
  return solution;
}

double multiscaleBytes(double rows, int dimension) {
  return rows * (kSimplexBytesPerNode + Pricer::bytesPerPoint(dimension));
}

}  // namespace barrow
