// Brackets for a smooth norm in any dimension.
#pragma once

#include "smooth/signed_measure.h"

namespace barrow {

// From the means, the variances and a coupling in sorted order. They are proven, take about n log
// n, and meet for a translate or a vast σ.
Bracket quickBounds(const SignedMeasure& measure);

// Narrows the bracket of quickBounds with transport plans, smoothed flows and fitted witnesses,
// until it is within `tolerance` or they run out.
void narrowBounds(const Context& context, const SignedMeasure& measure, double tolerance,
                  uint64_t seed, Bracket& bracket);

// The most points that an exact solve in these methods is given.
constexpr int kMostTransported = 12000;

inline bool isWithin(const Bracket& bracket, double tolerance) {
  return bracket.upper - bracket.lower <= 2 * tolerance * bracket.lower;
}

}  // namespace barrow
