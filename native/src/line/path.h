// The corners of a Line's path. Corner k is where its first k points have been passed.
#pragma once

#include <utility>

#include "line/line.h"
#include "runtime/memory.h"

namespace barrow {

// The levels from `below` to `above` share one answer, which is found just above `level`.
template <class Int>
struct Band {
  Int below;
  Int level;
  Int above;

  // Ends the band at another level, and returns whether that is above.
  bool exclude(Int other) {
    const bool isAbove = other > level;
    above = lesser(above, isAbove ? other : above);
    below = greater(below, isAbove ? below : other);
    return isAbove;
  }
};

// The points that the path has passed before it crosses a level. A rising crossing lies within the
// first sample's next point, and a falling one within the second's.
using Crossing = Sides<int>;

template <class Int>
class Path {
 public:
  // Of two equal values, the first sample's comes first.
  explicit Path(const Line<Int>& line)
      : levels_(line.values[0].size() + line.values[1].size() + 1),
        firsts_(line.values[0].size() + line.values[1].size() + 1) {
    const auto [xs, ys] = line.values;
    size_t i = 0;
    size_t j = 0;
    while (i < xs.size() && j < ys.size()) {
      firsts_[i + j] = static_cast<int>(i);
      const bool takesFirst = xs[i] <= ys[j];
      i += takesFirst;
      j += !takesFirst;
    }
    for (size_t corner = i + j; corner <= xs.size() + ys.size(); ++corner) {
      firsts_[corner] = static_cast<int>(std::min(corner - j, xs.size()));
    }
    for (int corner = 0; corner <= std::ssize(xs) + std::ssize(ys); ++corner) {
      const Sides<int> passed = passedAt(corner);
      levels_[corner] = line.startOf(0, passed[0]) - line.startOf(1, passed[1]);
    }
    for (size_t end = kGroup; end <= xs.size() + ys.size() + 1; end += kGroup) {
      Sides<Int> range = {levels_[end - 1], levels_[end - 1]};
      for (size_t corner = end - kGroup; corner < end; ++corner) {
        range = {lesser(range[0], levels_[corner]), greater(range[1], levels_[corner])};
      }
      ranges_.push_back(range);
    }
  }

  // Follows the path from `corner` while it stays on one side of the band's level, up to `last`.
  // The band ends at the nearest corner on the way.
  template <bool isAbove>
  int lastOnSide(int corner, int last, Band<Int>& band) const {
    Int nearest = isAbove ? band.above : band.below;
    const auto stays = [&, level = band.level](Int other) {
      if ((other > level) != isAbove) return false;
      nearest = isAbove ? lesser(nearest, other) : greater(nearest, other);
      return true;
    };
    size_t next = corner + 1;
    while (std::cmp_less_equal(next, last) && stays(levels_[next])) {
      if (++next % kGroup != 0) continue;
      while (std::cmp_less_equal(next + kGroup - 1, last) &&
             stays(ranges_[next / kGroup][isAbove ? 0 : 1])) {
        next += kGroup;
      }
    }
    (isAbove ? band.above : band.below) = nearest;
    return static_cast<int>(next) - 1;
  }

  const Int* levels() const { return levels_.data(); }

  // How many of each sample's points lie before a corner.
  Sides<int> passedAt(int corner) const { return {firsts_[corner], corner - firsts_[corner]}; }

 private:
  static constexpr size_t kGroup = 16;

  Buffer<Int> levels_;
  Buffer<int> firsts_;
  // The lowest and the highest level in each group of corners.
  std::vector<Sides<Int>> ranges_;
};

}  // namespace barrow
