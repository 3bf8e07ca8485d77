#include "exact/dense.h"

#include <numeric>
#include <optional>

#include "exact/assignment.h"
#include "exact/empty_rows.h"
#include "exact/lemon_solver.h"
#include "exact/multiscale.h"
#include "exact/scale_search.h"
#include "geometry/ordering.h"
#include "line/solver.h"

namespace barrow {
namespace {

std::vector<int> orderingOf(const Context& context, const Sample& sample) {
  if (sample.ordering != nullptr) return {sample.ordering, sample.ordering + sample.rows};
  if (sample.points != nullptr) return spatialOrdering(context, sample);
  return rowsUpTo(sample.rows);
}

Solution solveOnLine(const Context& context, const Measure& measure, const Costs& costs,
                     const Sides<Sample>& line, const Masses& masses) {
  const Sides<SortedSample> sorted = sortBoth(context, line, true);
  Solution solution = LineSolver(line, measure)
                          .solve(context, {sorted[0].view(), sorted[1].view()}, costs.ground());
  fillEmptyRows(context, costs, masses, {sorted[0].view().rows, sorted[1].view().rows}, solution);
  return solution;
}

// The one axis, if all the others hold the same constants in both samples.
std::optional<int> onlyVaryingAxis(const Sides<Sample>& samples) {
  std::optional<int> found;
  for (const Sample& sample : samples) {
    for (int row = 0; row < sample.rows; ++row) {
      for (int axis = 0; axis < sample.dimension; ++axis) {
        if (sample.coordinate(row, axis) == samples[0].coordinate(0, axis)) continue;
        if (found.value_or(axis) != axis) return std::nullopt;
        found = axis;
      }
    }
  }
  return found;
}

Solution solveAlong(int axis, const Context& context, const Measure& measure, const Costs& costs,
                    const Sides<Sample>& samples, const Masses& masses) {
  Sides<std::vector<double>> columns;
  Sides<Sample> line;
  for (int side = 0; side < 2; ++side) {
    const Sample& sample = samples[side];
    for (int row = 0; row < sample.rows; ++row)
      columns[side].push_back(sample.coordinate(row, axis));
    line[side] = {.points = columns[side].data(),
                  .weights = sample.weights,
                  .rows = sample.rows,
                  .dimension = 1};
  }
  return solveOnLine(context, measure, costs, line, masses);
}

Solution solveTuned(const Context& context, const Measure& measure, const Costs& costs,
                    const Sides<Sample>& samples, const Masses& masses, Reservation& memory) {
  if (isOnLine(samples, measure)) return solveOnLine(context, measure, costs, samples, masses);
  if (samples[0].points != nullptr && measure.metric != kCosine) {
    if (const auto axis = onlyVaryingAxis(samples)) {
      return solveAlong(*axis, context, measure, costs, samples, masses);
    }
  }
  if (auto solution = solveAssignment(context, costs, masses, memory)) return std::move(*solution);
  const Sides<std::vector<int>> orderings = orderingsOf(context, samples);
  Solution solution = solveMultiscale(context, costs, masses, {orderings[0], orderings[1]}, memory);
  fillEmptyRows(context, costs, masses, {orderings[0], orderings[1]}, solution);
  return solution;
}

CostTally tallyOf(const Solution& solution, const Masses& masses, const Costs& costs) {
  CostTally tally{solution.cost(masses.totals)};
  for (const Flow& flow : solution.plan) tally.largest = std::max(tally.largest, flow.cost);
  if (tally.isInRange()) return tally;
  for (const Flow& flow : solution.plan) {
    tally.longest = std::max(tally.longest, costs.length(flow.rows[0], flow.rows[1]));
  }
  return tally;
}

}  // namespace

Sides<std::vector<int>> orderingsOf(const Context& context, const Sides<Sample>& samples) {
  if (1.0 * samples[0].rows * samples[1].rows <= kPairsWithoutPricing) {
    return {rowsUpTo(samples[0].rows), rowsUpTo(samples[1].rows)};
  }
  Sides<std::vector<int>> orderings;
  context.parallelFor(2, 50 * rowsOf(samples), [&](int64_t begin, int64_t end) {
    for (int64_t side = begin; side < end; ++side)
      orderings[side] = orderingOf(context, samples[side]);
  });
  return orderings;
}

double firstScale(const Costs& costs, const Sides<Sample>& samples) {
  return firstScale([&](int probe) {
    return costs.length(probedPlace(probe, samples[0].rows),
                        probedPlace(probe + 4, samples[1].rows));
  });
}

double denseBytes(const Measure& measure, ExactSolver solver, const Sides<Sample>& samples) {
  if (solver == kLemonSolver)
    return lemonBytes(1.0 * samples[0].rows * samples[1].rows, rowsOf(samples));
  if (isOnLine(samples, measure)) return LineSolver::bytes(samples, measure.trimming, true);
  return multiscaleBytes(rowsOf(samples), samples[0].dimension);
}

DenseSolution solveDense(const Context& context, const Measure& measure, ExactSolver solver,
                         const Sides<Sample>& samples, Costs& costs, Reservation& memory) {
  DenseSolution result{exactMasses(samples, measure.trimming)};
  const Masses& masses = result.masses;
  Ground ground = costs.ground();
  ground.scale = firstScale(costs, samples);
  const double cost = searchScale(ground, [&] {
    costs.rescale(ground.scale);
    result.solution = masses.totals.moved == 0 ? Solution::empty(masses)
                      : solver == kLemonSolver
                          ? solveWithLemon(context, costs, masses)
                          : solveTuned(context, measure, costs, samples, masses, memory);
    result.solution.dropDust(masses);
    return tallyOf(result.solution, masses, costs);
  });
  result.value = valueOf(cost, ground, measure);
  return result;
}

}  // namespace barrow
