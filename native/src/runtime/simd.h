// The choice of instruction set. Kernels follow it through Highway's run-time dispatch.
#pragma once

#include <string>
#include <vector>

namespace barrow {

// The sets that this machine and this build both have, widest first.
std::vector<std::string> availableSimd();

// Caps kernels at the named set. Call it while no kernel runs.
void limitSimd(const std::string& name);

// Applies BARROW_SIMD. describeSimd reports a value that names no set.
void applySimdLimitOnce();

}  // namespace barrow
