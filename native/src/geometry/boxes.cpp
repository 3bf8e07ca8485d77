#include "geometry/boxes.h"

#include <limits>

namespace barrow {

Boxes::Boxes(const Sample& sample, std::span<const int> rows) : dimension_(sample.dimension) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  points_.reserve(roundUp<size_t>(rows.size(), kPanel) * dimension_);
  for (size_t first = 0; first < rows.size(); first += kPanel) {
    for (int axis = 0; axis < sample.dimension; ++axis) {
      for (size_t place = first; place < first + kPanel; ++place) {
        points_.push_back(sample.coordinate(rows[std::min(place, rows.size() - 1)], axis));
      }
    }
  }
  const auto addLevel = [&](size_t parts, size_t partsPerBox, const auto& intervalOf) {
    std::vector<Interval> level(ceilDiv(parts, partsPerBox) * dimension_, {kInfinity, -kInfinity});
    for (size_t part = 0; part < parts; ++part) {
      for (size_t axis = 0; axis < dimension_; ++axis) {
        const Interval inner = intervalOf(part, axis);
        Interval& outer = level[part / partsPerBox * dimension_ + axis];
        outer = {std::min(outer.low, inner.low), std::max(outer.high, inner.high)};
      }
    }
    levels_.push_back(std::move(level));
  };
  addLevel(rows.size(), kPanel, [&](size_t place, size_t axis) {
    const double value = coordinate(place, axis);
    return Interval{value, value};
  });
  while (levels_.back().size() > dimension_) {
    addLevel(levels_.back().size() / dimension_, 2,
             [&](size_t box, size_t axis) { return levels_.back()[box * dimension_ + axis]; });
  }
}

double Boxes::leastCost(const Ground& ground, int panel, const Boxes& other, int level,
                        int box) const {
  const Interval* a = &levels_[0][panel * dimension_];
  const Interval* b = &other.levels_[level][box * dimension_];
  const double inverseScale = 1 / ground.scale;
  double folded = 0;
  for (size_t axis = 0; axis < dimension_; ++axis) {
    const double gap =
        std::max({a[axis].low - b[axis].high, b[axis].low - a[axis].high, 0.0}) * inverseScale;
    folded = ground.fold == kSquaredDifferences    ? folded + gap * gap
             : ground.fold == kAbsoluteDifferences ? folded + gap
                                                   : std::max(folded, gap);
  }
  // The kernels add in another order, and may round the other way.
  return ground.costOfFold(folded * (1 - 1e-14));
}

}  // namespace barrow
