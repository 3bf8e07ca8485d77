// The dual solution that goes with a plan on the line.
#pragma once

#include "exact/solution.h"
#include "line/line.h"

namespace barrow {

struct LinePotentials {
  Sides<std::vector<double>> sides;
  // The marginal cost of mass, which bounds their size.
  double price;
};

// The plan's rows are places in `values`, and it is in order. `hasRoom` says which points of the
// first sample keep some mass back.
LinePotentials linePotentials(const Sides<std::span<const double>>& values, const LineCost& costOf,
                              const std::vector<Flow>& plan, const std::vector<bool>& hasRoom);

}  // namespace barrow
