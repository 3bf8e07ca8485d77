// Bounding boxes of aligned runs of panels.
#pragma once

#include <span>
#include <vector>

#include "geometry/ground.h"

namespace barrow {

class Boxes {
 public:
  // Boxes rule out too little above this dimension.
  static constexpr int kMostAxes = 6;

  struct Interval {
    double low;
    double high;

    double middle() const { return low / 2 + high / 2; }
    // The middle is rounded, so one end may be further from it.
    double reach() const { return std::max(high - middle(), middle() - low); }
  };

  Boxes() = default;
  Boxes(const Sample& sample, std::span<const int> rows);

  // The least cost between this side's `panel` and the other's `box`th run of 2^level panels.
  double leastCost(const Ground& ground, int panel, const Boxes& other, int level, int box) const;

  int dimension() const { return static_cast<int>(dimension_); }
  int levels() const { return static_cast<int>(levels_.size()); }
  int count(int level) const { return static_cast<int>(levels_[level].size() / dimension_); }
  const Interval* sidesOf(int level, int box) const { return &levels_[level][box * dimension_]; }

  // One coordinate of a panel's points. Padding repeats the last point.
  const double* panelAxis(size_t panel, size_t axis) const {
    return &points_[(panel * dimension_ + axis) * kPanel];
  }
  double coordinate(size_t place, size_t axis) const {
    return panelAxis(place / kPanel, axis)[place % kPanel];
  }

 private:
  size_t dimension_ = 0;
  std::vector<double> points_;
  std::vector<std::vector<Interval>> levels_;
};

}  // namespace barrow
