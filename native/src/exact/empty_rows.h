// Potentials for the rows that carry no mass.
#pragma once

#include "exact/solution.h"
#include "geometry/costs.h"

namespace barrow {

// Each gets the highest potential that keeps the dual feasible and its value the same. `orderings`
// list all rows as spatialOrdering does.
void fillEmptyRows(const Context& context, const Costs& costs, const Masses& masses,
                   Selection orderings, Solution& solution);

}  // namespace barrow
