// The calls that the harness can time.
#pragma once

#include <functional>

#include "data.h"

namespace barrow::bench {

// Returns a call that runs the workload once, and gives its mean cost. Both arguments outlive it.
std::function<double()> methodFor(const Options& options, const Data& data);

}  // namespace barrow::bench
