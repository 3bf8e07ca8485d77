// A random sample of one node's entries of the plan, which favours the large ones.
#pragma once

#include "runtime/shared.h"

namespace barrow {

// Priority sampling (Duffield, Lund and Thorup). A target's key is its exponent, as in logSums,
// minus the logarithm of a fresh uniform number. The targets with the largest keys are drawn, so
// each has the chance min(1, exp(exponent - threshold)).
struct Draw {
  static constexpr int kTargets = 8;

  // -1 where the query has too few targets with mass.
  int targets[kTargets];
  double exponents[kTargets];
  // The largest key that was not drawn, or -infinity.
  double threshold;
};

}  // namespace barrow
