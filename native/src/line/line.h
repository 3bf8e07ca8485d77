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

  // The same for a place that is seldom more than a few points on. With uneven masses, no branch
  // on how many could be predicted.
  int pointJustAhead(int side, Int place, int hint) const {
    constexpr int kFew = 4;
    if (hint + kFew > std::ssize(ends[side])) return pointAt(side, place, hint);
    int passed = 0;
    for (int step = 0; step < kFew; ++step) passed += ends[side][hint + step] <= place;
    return passed < kFew ? hint + passed : pointAt(side, place, hint + kFew);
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
        i += first <= second;
        j += second <= first;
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
    return order_ == 1 ? at<1>(difference) : order_ == 2 ? at<2>(difference) : at<0>(difference);
  }

  // Calls body(cost), so that a loop in it need not ask for the order at each step.
  template <class Body>
  auto visit(const Body& body) const {
    if (order_ == 1) return body([*this](double difference) { return at<1>(difference); });
    if (order_ == 2) return body([*this](double difference) { return at<2>(difference); });
    return body([*this](double difference) { return at<0>(difference); });
  }

 private:
  // An order of 0 is any other.
  template <int order>
  double at(double difference) const {
    const double length = std::abs(difference) * inverseScale_;
    return lesser(order == 1   ? length
                  : order == 2 ? length * length
                               : powerOf(length, order_),
                  kCostCeiling);
  }

  double order_;
  double inverseScale_;
};

}  // namespace barrow
