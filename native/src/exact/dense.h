// Solves a problem in which every pair is allowed, with the solver that suits it.
#pragma once

#include "barrow/exact.h"
#include "exact/solution.h"
#include "geometry/costs.h"

namespace barrow {

// Samples of one column get the line's solver. The cosine metric is no norm there.
inline bool isOnLine(const Sides<Sample>& samples, const Measure& measure) {
  return samples[0].points != nullptr && samples[0].dimension == 1 && measure.metric != kCosine;
}

struct DenseSolution {
  Masses masses;
  // In the units that the costs were left in.
  Solution solution;
  Value value;
};

// `samples` are those of the costs, or have no points.
DenseSolution solveDense(const Context& context, const Measure& measure, ExactSolver solver,
                         const Sides<Sample>& samples, Costs& costs, Reservation& memory);

double denseBytes(const Measure& measure, ExactSolver solver, const Sides<Sample>& samples);

double firstScale(const Costs& costs, const Sides<Sample>& samples);

// Each sample's rows in an order that suits pricing.
Sides<std::vector<int>> orderingsOf(const Context& context, const Sides<Sample>& samples);

inline double rowsOf(const Sides<Sample>& samples) {
  return 1.0 * samples[0].rows + samples[1].rows;
}

}  // namespace barrow
