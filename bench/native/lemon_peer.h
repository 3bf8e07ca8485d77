// LEMON's network simplex as its users run it: on all pairs, with 64-bit costs and whole flows.
#pragma once

#include "data.h"

namespace barrow::bench {

// The cost between two unweighted samples of one size, in doubles, with the Euclidean metric.
double lemonCost(const Options& options, const Data& data);

}  // namespace barrow::bench
