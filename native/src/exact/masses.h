// The masses of a problem as exact integers.
#pragma once

#include <vector>

#include "geometry/sample.h"

namespace barrow {

using Mass = __int128;

// The conversion that the compiler supplies is a slow library call.
inline double toDouble(Mass mass) {
  return static_cast<double>(static_cast<int64_t>(mass >> 62)) * 0x1p62 +
         static_cast<double>(static_cast<int64_t>(mass & ((Mass{1} << 62) - 1)));
}

struct Totals {
  // What stands for a mass of 1: more than 2^119.
  Mass one = 0;
  // The sum of each side's capacities, and how much of it must move.
  Sides<Mass> capacity = {0, 0};
  Mass moved = 0;
  // The most that the rounding of weights and of ε can leave over; 0 if they were read exactly.
  Mass dust = 0;

  Mass unmoved(int side) const { return capacity[side] - moved; }

  // Whether a flow at a row of this capacity is an artefact of rounding. Sent to a far outlier, it
  // would swamp the true cost.
  bool isDust(Mass flow, Mass rowCapacity) const {
    return flow <= dust && flow <= rowCapacity >> 30;
  }
};

struct Masses {
  Totals totals;
  // The most that each row may send or receive.
  Sides<std::vector<Mass>> capacities;
};

Totals exactTotals(const Sides<Sample>& samples, const Trimming& trimming);
Masses exactMasses(const Sides<Sample>& samples, const Trimming& trimming);

}  // namespace barrow
