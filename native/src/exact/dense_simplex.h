// Network simplex on the stored costs of a small problem with any masses.
#pragma once

#include <optional>

#include "exact/support.h"
#include "geometry/costs.h"

namespace barrow {

// Rows of the solution are places in the supports. Returns nothing if the problem is too large, or
// if its costs span more than doubles can certify.
std::optional<Solution> solveDenseSimplex(const Context& context, const Costs& costs,
                                          Sides<const Support*> supports, const Totals& totals,
                                          Reservation& memory);

}  // namespace barrow
