// The tuned solver: network simplex on a few arcs, with pricing passes over all the others.
#pragma once

#include <span>

#include "exact/solution.h"
#include "geometry/costs.h"

namespace barrow {

// Up to so many pairs, the simplex gets them all, and the rows need no order.
constexpr double kPairsWithoutPricing = 1600;

// `orderings` are as spatialOrdering gives them. Any order of the rows is right, and a spatial one
// is fast. Rows without mass get no potential.
Solution solveMultiscale(const Context& context, const Costs& costs, const Masses& masses,
                         Selection orderings, Reservation& memory);

double multiscaleBytes(double rows, int dimension);

}  // namespace barrow
