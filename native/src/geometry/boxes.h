// Bounding boxes of aligned runs of panels.
#pragma once

#include <span>
#include <vector>

#include "geometry/ground.h"

namespace barrow {

class Boxes {
 public:
  Boxes() = default;
  Boxes(const Sample& sample, std::span<const int> rows);

  // The least cost between this side's `panel` and the other's `box`th run of 2^level panels.
  double leastCost(const Ground& ground, int panel, const Boxes& other, int level, int box) const;

 private:
  struct Interval {
    double low;
    double high;
  };

  size_t dimension_ = 0;
  std::vector<std::vector<Interval>> levels_;
};

}  // namespace barrow
