// LEMON's network simplex on a list of allowed pairs.
#pragma once

#include <span>

#include "exact/solution.h"
#include "geometry/costs.h"

namespace barrow {

struct PairList {
  Sides<std::span<const int>> rows;
  std::span<const double> costs;
};

Solution solveWithLemon(const Context& context, const PairList& pairs, const Masses& masses);

// Lists all pairs first.
Solution solveWithLemon(const Context& context, const Costs& costs, const Masses& masses);

// Refuses more pairs than LEMON can number.
double lemonBytes(double pairs, double rows);

}  // namespace barrow
