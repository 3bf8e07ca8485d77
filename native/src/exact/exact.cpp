// The flat API of the exact distance: chooses a solver and a unit of length.
#include "barrow/exact.h"

#include <algorithm>
#include <numeric>

#include "exact/assignment.h"
#include "exact/lemon_solver.h"
#include "exact/multiscale.h"
#include "geometry/ordering.h"
#include "runtime/probes.h"

namespace barrow {
namespace {

double rowsOf(const Sides<Sample>& samples) { return 1.0 * samples[0].rows + samples[1].rows; }

// A power of two, which scales without rounding, near the median length of a few pairs.
double firstScale(const Costs& costs, const Sides<Sample>& samples) {
  const double median = medianOfFew([&](int probe) {
    return costs.length(probedPlace(probe, samples[0].rows),
                        probedPlace(probe + 4, samples[1].rows));
  });
  return std::isnormal(median) ? std::ldexp(1.0, std::ilogb(median)) : 1;
}

// Searches for a unit of length in which the plan's largest cost neither saturates nor vanishes.
// Only a large order or data that span a hundred powers of ten need a second try.
template <class Solve>
Solution solveInRange(Costs& costs, const Masses& masses, const Solve& solve) {
  double tooSmall = 0;
  double enough = HUGE_VAL;
  for (int attempt = 0; attempt < 200; ++attempt) {
    Solution solution = solve();
    solution.dropDust(masses);
    double largest = 0;
    for (const Flow& flow : solution.plan) largest = std::max(largest, flow.cost);
    if (largest > 1 / kCostCeiling && largest < kCostCeiling) return solution;
    double longest = 0;
    for (const Flow& flow : solution.plan) {
      longest = std::max(longest, costs.length(flow.rows[0], flow.rows[1]));
    }
    if (longest == 0) return solution;
    if (largest >= kCostCeiling) tooSmall = costs.ground().scale;
    enough = std::min({enough, longest, std::numeric_limits<double>::max()});
    const double scale = tooSmall > 0 ? std::sqrt(tooSmall) * std::sqrt(enough) : enough / 2;
    costs.rescale(std::clamp(scale, 0x1p-1022, 0x1p1022));
  }
  fail(kInvalidInput, "the plan moves mass over a distance beyond the range of double precision");
}

std::vector<int> orderingOf(const Context& context, const Sample& sample) {
  if (sample.ordering != nullptr) return {sample.ordering, sample.ordering + sample.rows};
  if (sample.points != nullptr) return spatialOrdering(context, sample);
  std::vector<int> rows(sample.rows);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Solution solveTuned(const Context& context, const Costs& costs, const Sides<Sample>& samples,
                    const Masses& masses, Reservation& memory) {
  if (auto solution = solveAssignment(context, costs, masses, memory)) return std::move(*solution);
  Sides<std::vector<int>> orderings;
  context.parallelFor(2, 50 * rowsOf(samples), [&](int64_t begin, int64_t end) {
    for (int64_t side = begin; side < end; ++side) {
      orderings[side] = orderingOf(context, samples[side]);
    }
  });
  return solveMultiscale(context, costs, masses, {orderings[0], orderings[1]}, memory);
}

double solverBytes(int solver, const Sides<Sample>& samples) {
  return solver == kLemonSolver
             ? lemonBytes(1.0 * samples[0].rows * samples[1].rows, rowsOf(samples))
             : multiscaleBytes(rowsOf(samples), samples[0].dimension);
}

void solveDense(const Context& context, const Measure& measure, int solver,
                const Sides<Sample>& samples, Costs& costs, Reservation& memory,
                TransportOutput output) {
  const Masses masses = exactMasses(samples, measure.trimming);
  costs.rescale(firstScale(costs, samples));
  const Solution solution = solveInRange(costs, masses, [&] {
    if (masses.totals.moved == 0) return Solution::empty(masses);
    return solver == kLemonSolver ? solveWithLemon(context, costs, masses)
                                  : solveTuned(context, costs, samples, masses, memory);
  });
  writeSolution(solution, masses, measure, costs.ground(), output);
}

}  // namespace

void solveExactPoints(int64_t cpu, int64_t control, const double* measure, int solver, int count,
                      const int64_t* samples, double* values, int* indices, int* statuses,
                      char* messages) {
  const Measure asked = Measure::at(measure);
  guardedBatch(count, statuses, messages, [&] {
    std::vector<TransportOutput> outputs;
    for (int problem = 0; problem < count; ++problem) {
      outputs.push_back({values, indices});
      const auto rows = static_cast<size_t>(rowsOf(Sample::pairAt(samples, problem)));
      values += kTransportFields + 3 * rows;
      indices += 2 * rows;
    }

    Context(cpu, control)
        .forEachProblem(count, statuses, messages, [&](const Context& context, int i) {
          const Sides<Sample> given = Sample::pairAt(samples, i);
          Reservation memory(context,
                             solverBytes(solver, given) + NormedPair::bytes(given, asked.metric));
          const NormedPair normed(given, asked.metric);
          solveDense(context, asked, solver, normed.samples(),
                     *pointCosts(normed.samples(), Ground::of(asked)), memory, outputs[i]);
        });
  });
}

int solveExactMatrix(int64_t cpu, int64_t control, const double* measure, int solver,
                     const int64_t* samples, const int64_t* costs, double* values, int* indices,
                     char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sides<Sample> given = Sample::pairAt(samples);
    Reservation memory(context, solverBytes(solver, given));
    solveDense(context, Measure::at(measure), solver, given, *matrixCosts(Sample::at(costs)),
               memory, {values, indices});
  });
}

int solveExactSparse(int64_t cpu, int64_t control, const double* measure, const int64_t* samples,
                     int pairs, const int* firstRows, const int* secondRows, const double* costs,
                     double* values, int* indices, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sides<Sample> given = Sample::pairAt(samples);
    const Measure asked = Measure::at(measure);
    const Reservation memory(context, lemonBytes(pairs, rowsOf(given)));
    const Masses masses = exactMasses(given, asked.trimming);
    const auto size = static_cast<size_t>(pairs);
    const PairList list{{std::span(firstRows, size), std::span(secondRows, size)}, {costs, size}};
    writeSolution(solveWithLemon(context, list, masses), masses, asked, {kAbsoluteDifferences, 1},
                  {values, indices});
  });
}

int orderSample(int64_t cpu, int64_t control, const double* measure, const int64_t* sample,
                int64_t ordering, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    Sides<Sample> given = {Sample::at(sample), Sample::at(sample)};
    given[1].rows = 0;
    const Metric metric = Measure::at(measure).metric;
    const Reservation memory(
        context, kOrderingBytesPerRow * given[0].rows + NormedPair::bytes(given, metric));
    const auto rows = spatialOrdering(context, NormedPair(given, metric).samples()[0]);
    std::copy(rows.begin(), rows.end(), pointerAt<int>(ordering));
  });
}

int addPlanGradient(const double* measure, const int64_t* samples, int planSize,
                    const int* firstRows, const int* secondRows, const double* masses,
                    double* firstGradient, double* secondGradient, char* message) {
  return guarded(message, [&] {
    const Measure asked = Measure::at(measure);
    const NormedPair normed(Sample::pairAt(samples), asked.metric);
    const Ground ground = Ground::of(asked);
    Sides<std::vector<double>> gradients;
    for (int side = 0; side < 2; ++side) {
      gradients[side].resize(normed.samples()[side].coordinates());
    }
    for (int flow = 0; flow < planSize; ++flow) {
      addPairGradient(ground, normed.samples(), {firstRows[flow], secondRows[flow]}, masses[flow],
                      {gradients[0].data(), gradients[1].data()});
    }
    normed.addGivenGradient(0, gradients[0], firstGradient);
    normed.addGivenGradient(1, gradients[1], secondGradient);
  });
}

}  // namespace barrow
