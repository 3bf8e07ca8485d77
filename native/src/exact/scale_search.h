// Finds a unit of length in which a plan's largest cost neither saturates nor vanishes. Only a
// large order, or data that span a hundred powers of ten, need a second try.
#pragma once

#include <limits>

#include "geometry/ground.h"
#include "runtime/error.h"
#include "runtime/probes.h"

namespace barrow {

struct CostTally {
  double cost = 0;
  double largest = 0;
  // The longest move, unscaled. It is read only if `largest` is out of range.
  double longest = 0;

  bool isInRange() const { return largest > 1 / kCostCeiling && largest < kCostCeiling; }
};

// A power of two, which scales without rounding, near the median of a few lengths.
template <class Length>
double firstScale(const Length& lengthOf) {
  const double median = medianOfFew(lengthOf);
  return std::isnormal(median) ? std::ldexp(1.0, std::ilogb(median)) : 1;
}

// Changes the ground's scale between calls of solve(), and returns the cost from the last.
template <class Solve>
double searchScale(Ground& ground, const Solve& solve) {
  double tooSmall = 0;
  double enough = std::numeric_limits<double>::max();
  for (int attempt = 0; attempt < 200; ++attempt) {
    const CostTally tally = solve();
    if (tally.isInRange() || tally.longest == 0) return tally.cost;
    if (tally.largest >= kCostCeiling) tooSmall = ground.scale;
    enough = std::min(enough, tally.longest);
    const double scale = tooSmall > 0 ? std::sqrt(tooSmall) * std::sqrt(enough) : enough / 2;
    ground.scale = std::clamp(scale, 0x1p-1022, 0x1p1022);
  }
  fail(kInvalidInput, "the plan moves mass over a distance beyond the range of double precision");
}

}  // namespace barrow
