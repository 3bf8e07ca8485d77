// A quick, robust guess at a typical value.
#pragma once

#include "runtime/shared.h"

namespace barrow {

constexpr int kProbes = 15;

// Spreads the probes evenly over `count` places.
BARROW_SHARED inline int probedPlace(int probe, int count) {
  return static_cast<int>((2 * (probe % kProbes) + 1) * int64_t{count} / (2 * kProbes));
}

template <class Value>
BARROW_SHARED double medianOfFew(const Value& valueOf) {
  double sorted[kProbes];
  for (int probe = 0; probe < kProbes; ++probe) {
    double value = valueOf(probe);
    for (int place = 0; place < probe; ++place) {
      const double held = sorted[place];
      sorted[place] = lesser(held, value);
      value = greater(held, value);
    }
    sorted[probe] = value;
  }
  return sorted[kProbes / 2];
}

}  // namespace barrow
