// The vectorised loop of permutation tests on the line.
#pragma once

#include <cstdint>

namespace barrow {

// A stretch of the pooled rows, in sorted order.
struct SortedStretch {
  int size;
  // Each row's weight times the total, and the weight of all rows up to and with it.
  const double* weights;
  const double* shares;
  // The distance from each row to the next.
  const double* gaps;
  // For each row, a bit for each deal that is set if the row goes to the first sample.
  const uint8_t* deals;
};

// For each of `count` deals, a multiple of 8, adds the first sample's weights to `sofar`, and the
// area between that and `totals` times `shares` to `areas`.
void addAreas(const SortedStretch& rows, int count, const double* totals, double* sofar,
              double* areas);

}  // namespace barrow
