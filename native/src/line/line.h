// Two sorted samples on the line, in the coordinates of cumulative mass.
//
// Walking along the line traces a path through the points (x, y) = (the first sample's mass so far,
// the second's). Its level is x - y. An optimal plan is made of blocks: stretches of the path that
// start and end at one level, and within which all mass is matched in order. The rest is trimmed.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "geometry/ground.h"

namespace barrow {

template <class Int>
struct Block {
  Int x;
  Int y;
  Int mass;
};

template <class Int>
struct Line {
  Sides<std::span<const double>> values;
  // The cumulative mass at the end of each point. It rises strictly.
  Sides<std::span<const Int>> ends;

  Int total(int side) const { return ends[side].back(); }
  Int startOf(int side, int point) const { return point == 0 ? 0 : ends[side][point - 1]; }

  // The point that holds the mass just after `place`, looking from `hint` on.
  int pointAt(int side, Int place, int hint = 0) const {
    const auto rest = ends[side].subspan(hint);
    size_t reach = 1;
    while (reach < rest.size() && rest[reach - 1] <= place) reach *= 2;
    const auto near = rest.first(std::min(reach, rest.size()));
    return hint +
           static_cast<int>(std::upper_bound(near.begin(), near.end(), place) - near.begin());
  }

  // Calls visit(first point, second point, mass) for each move of some blocks, in order.
  template <class Visit>
  void forEachMove(std::span<const Block<Int>> blocks, const Visit& visit) const {
    int i = 0;
    int j = 0;
    for (const Block<Int>& block : blocks) {
      i = pointAt(0, block.x, i);
      j = pointAt(1, block.y, j);
      for (Int done = 0;;) {
        const Int first = ends[0][i] - block.x;
        const Int second = ends[1][j] - block.y;
        const Int next = std::min({first, second, block.mass});
        visit(i, j, next - done);
        if (next == block.mass) break;
        i += first == next;
        j += second == next;
        done = next;
      }
    }
  }
};

// A Ground's cost for a difference on the line.
class LineCost {
 public:
  explicit LineCost(const Ground& ground) : order_(ground.order), inverseScale_(1 / ground.scale) {}

  double operator()(double difference) const {
    const double length = std::abs(difference) * inverseScale_;
    const double cost = order_ == 1   ? length
                        : order_ == 2 ? length * length
                                      : powerOf(length, order_);
    return lesser(cost, kCostCeiling);
  }

 private:
  double order_;
  double inverseScale_;
};

}  // namespace barrow
