// The flat API of the exact distance.
#include "barrow/exact.h"

#include <algorithm>

#include "exact/dense.h"
#include "exact/lemon_solver.h"
#include "geometry/ordering.h"
#include "line/solver.h"

namespace barrow {
namespace {

void solveInto(const Context& context, const Measure& measure, int solver,
               const Sides<Sample>& samples, Costs& costs, Reservation& memory,
               TransportOutput output) {
  const DenseSolution found =
      solveDense(context, measure, static_cast<ExactSolver>(solver), samples, costs, memory);
  writeSolution(found.solution, found.masses, costs.ground(), found.value, output);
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
          Reservation memory(context, denseBytes(asked, static_cast<ExactSolver>(solver), given) +
                                          NormedPair::bytes(given, asked.metric));
          const NormedPair normed(given, asked.metric);
          solveInto(context, asked, solver, normed.samples(),
                    *pointCosts(normed.samples(), Ground::of(asked)), memory, outputs[i]);
        });
  });
}

void measureLines(int64_t cpu, int64_t control, const double* measure, int count,
                  const int64_t* samples, double* values, int* statuses, char* messages) {
  const Measure asked = Measure::at(measure);
  guardedBatch(count, statuses, messages, [&] {
    Context(cpu, control)
        .forEachProblem(count, statuses, messages, [&](const Context& context, int i) {
          const Sides<Sample> given = Sample::pairAt(samples, i);
          const Reservation memory(context, LineSolver::bytes(given, asked.trimming, false));
          const Sides<SortedSample> sorted = sortBoth(context, given, false);
          const Value value =
              LineSolver(given, asked).value(context, {sorted[0].view(), sorted[1].view()});
          values[i * kTransportFields + kTransportCost] = value.cost;
          values[i * kTransportFields + kTransportDistance] = value.distance;
        });
  });
}

int solveExactMatrix(int64_t cpu, int64_t control, const double* measure, int solver,
                     const int64_t* samples, const int64_t* costs, double* values, int* indices,
                     char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sides<Sample> given = Sample::pairAt(samples);
    Reservation memory(context,
                       denseBytes(Measure::at(measure), static_cast<ExactSolver>(solver), given));
    solveInto(context, Measure::at(measure), solver, given, *matrixCosts(Sample::at(costs)), memory,
              {values, indices});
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
    const Solution solution = solveWithLemon(context, list, masses);
    const Ground ground{kAbsoluteDifferences, 1};
    writeSolution(solution, masses, ground, valueOf(solution.cost(masses.totals), ground, asked),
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
    if (isOnLine(given, Measure::at(measure))) {
      const SortedSample sorted(given[0], true);
      std::copy(sorted.view().rows.begin(), sorted.view().rows.end(), pointerAt<int>(ordering));
      return;
    }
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
