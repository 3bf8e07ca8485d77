// The dense path for small problems in which whole rows are matched.
#pragma once

#include <optional>

#include "exact/solution.h"
#include "geometry/costs.h"

namespace barrow {

// Shortest augmenting paths on the full matrix, in plain doubles. Returns nothing if the problem is
// of another kind, or if its costs span more than doubles can certify.
std::optional<Solution> solveAssignment(const Context& context, const Costs& costs,
                                        const Masses& masses, Reservation& memory);

}  // namespace barrow
