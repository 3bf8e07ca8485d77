// Finds the price at which a given mass moves on the line.
//
// The blocks at a lower price lie within those at a higher one. So each try that moves too much
// splits the problem into its blocks, and each that moves too little narrows their ranges.
#pragma once

#include <utility>

#include "line/levels.h"

namespace barrow {

template <class Int>
struct LinePlan {
  std::vector<Block<Int>> blocks;
  // A low price at which the plan is the best.
  double price = 0;
};

// Prices this close count as a tie.
constexpr double kPriceTolerance = 0x1p-48;

template <class Int>
class PriceSearch {
 public:
  // A plan that misses `target` by at most `dust` is taken as it is.
  PriceSearch(const Context& context, const Line<Int>& line, const Ground& ground, Int target,
              Int dust)
      : line_(line),
        solver_(context, line, ground),
        target_(target),
        dust_(dust),
        open_{solver_.wholeCell()} {}

  // The first try is at `price`, and the second within a factor of `spread`.
  LinePlan<Int> run(double price, double spread) {
    // An end that stays put while the other moves would slow a plain secant down.
    double lowerWeight = 1;
    double upperWeight = 1;
    double lastPrice = 0;
    double lastExcess = 0;
    for (bool wasLow = false;; spread *= spread) {
      std::vector<Block<Int>> blocks;
      const PriceRange range = solver_.solve(open_, price, blocks);
      const Int excess = settledMass_ + massOf(blocks) - target_;
      if (excess >= -dust_ && excess <= dust_)
        return planWith(blocks, std::max(lowPrice_, range.from));
      const bool isLow = excess < 0;
      if (isLow) {
        lower_ = std::move(blocks);
        lowTry_ = price;
        lowPrice_ = range.below;
        shortfall_ = -excess;
      } else {
        open_.clear();
        for (const auto& [x, y, mass] : blocks) open_.push_back({x, y, x + mass, y + mass, 0, 0});
        highPrice_ = range.from;
        excess_ = excess;
      }
      (isLow ? lowerWeight : upperWeight) = 1;
      if (isLow == wasLow && excess_ > 0 && shortfall_ > 0)
        (isLow ? upperWeight : lowerWeight) /= 2;
      wasLow = isLow;
      settle();
      if (highPrice_ <= lowPrice_ * (1 + kPriceTolerance)) return splitTie();
      // Until the target lies between two tries, the next aims a little past where they point.
      const auto now = static_cast<double>(excess);
      if (lastPrice > 0 && now / lastExcess > 0 && now / lastExcess < 1) {
        const double way = std::abs(std::log(price / lastPrice)) * now / (lastExcess - now);
        spread = std::max(spread, std::min(std::exp(kAimPast * way), kWidestAim));
      }
      lastPrice = price;
      lastExcess = now;
      price = nextPrice(spread, lowerWeight, upperWeight);
    }
  }

 private:
  static constexpr double kAimPast = 1.1;
  static constexpr double kWidestAim = 2;

  void settle() {
    solver_.narrow(lower_, open_);
    std::erase_if(open_, [&](const Cell<Int>& cell) {
      if (cell.low < cell.high) return false;
      settled_.push_back({cell.x0, cell.y0, cell.x1 - cell.x0});
      settledMass_ += settled_.back().mass;
      return true;
    });
  }

  double nextPrice(double spread, double lowerWeight, double upperWeight) const {
    if (excess_ == 0) return lowPrice_ * spread;
    if (shortfall_ == 0) return highPrice_ / spread;
    const double below = lowerWeight * static_cast<double>(shortfall_);
    const double share = below / (below + upperWeight * static_cast<double>(excess_));
    const double logRatio = std::log(highPrice_) - std::log(lowPrice_);
    const double price = lowPrice_ * std::exp(std::clamp(share, 0.02, 0.98) * logRatio);
    return price < highPrice_ ? price : lowPrice_;
  }

  LinePlan<Int> planWith(const std::vector<Block<Int>>& blocks, double price) {
    settled_.insert(settled_.end(), blocks.begin(), blocks.end());
    std::sort(settled_.begin(), settled_.end(),
              [](const auto& a, const auto& b) { return a.x < b.x; });
    return {std::move(settled_), price};
  }

  // All that the open cells hold beyond their lower solutions has one marginal cost. They are
  // filled one after another.
  LinePlan<Int> splitTie() {
    std::vector<Block<Int>> lower;
    // Rounding may break ties differently within smaller cells.
    for (double margin = 0; shortfall_ > 0; margin = 16 * margin + kPriceTolerance) {
      lower.clear();
      solver_.solve(open_, lowTry_ * (1 - margin) - (margin > 1 ? 1 : 0), lower);
      if (settledMass_ + massOf(lower) <= target_) break;
    }
    Int missing = target_ - settledMass_ - massOf(lower);
    std::vector<Block<Int>> blocks;
    auto next = lower.begin();
    for (const Cell<Int>& cell : open_) {
      const auto end =
          std::find_if(next, lower.end(), [&](const auto& b) { return b.x >= cell.x1; });
      const std::vector<Block<Int>> inside(std::exchange(next, end), end);
      const Int room = cell.x1 - cell.x0 - massOf(inside);
      const Int taken = std::min(room, missing);
      missing -= taken;
      if (taken == 0) {
        blocks.insert(blocks.end(), inside.begin(), inside.end());
      } else if (taken == room || inside.empty()) {
        blocks.push_back({cell.x0, cell.y0, massOf(inside) + taken});
      } else {
        blend(cell, inside, taken, room, blocks);
      }
    }
    return planWith(blocks, std::max(lowPrice_, highPrice_));
  }

  // Keeps a share of all that `inside` trims from the cell, and matches what is kept in order.
  void blend(const Cell<Int>& cell, const std::vector<Block<Int>>& inside, Int taken, Int room,
             std::vector<Block<Int>>& blocks) const {
    struct Piece {
      Int start;
      Int mass;
    };
    Sides<std::vector<Piece>> kept;
    const long double share = static_cast<long double>(taken) / static_cast<long double>(room);
    for (int side = 0; side < 2; ++side) {
      Int place = side == 0 ? cell.x0 : cell.y0;
      Int passed = 0;
      Int given = 0;
      const auto keepPartUpTo = [&](Int end) {
        for (int point = line_.pointAt(side, place); place < end; ++point) {
          const Int length = std::min(line_.ends[side][point], end) - place;
          passed += length;
          const auto wanted = static_cast<Int>(share * static_cast<long double>(passed));
          const Int due = std::clamp(wanted, taken - (room - passed), taken);
          const Int part = std::clamp<Int>(due - given, 0, length);
          if (part > 0) kept[side].push_back({place, part});
          given += part;
          place += length;
        }
      };
      for (const Block<Int>& block : inside) {
        keepPartUpTo(side == 0 ? block.x : block.y);
        kept[side].push_back({place, block.mass});
        place += block.mass;
      }
      keepPartUpTo(side == 0 ? cell.x1 : cell.y1);
    }
    for (auto a = kept[0].begin(), b = kept[1].begin(); a != kept[0].end() && b != kept[1].end();) {
      const Int mass = std::min(a->mass, b->mass);
      blocks.push_back({a->start, b->start, mass});
      *a = {a->start + mass, a->mass - mass};
      *b = {b->start + mass, b->mass - mass};
      a += a->mass == 0;
      b += b->mass == 0;
    }
  }

  const Line<Int>& line_;
  LevelSolver<Int> solver_;
  Int target_;
  Int dust_;
  std::vector<Cell<Int>> open_;
  std::vector<Block<Int>> settled_;
  Int settledMass_ = 0;
  // The last try that moved too little holds below lowPrice_, and the last that moved too much
  // holds from highPrice_ on. A shortfall or an excess of 0 means that there has been none.
  std::vector<Block<Int>> lower_;
  double lowTry_ = 0;
  double lowPrice_ = 0;
  double highPrice_ = HUGE_VAL;
  Int shortfall_ = 0;
  Int excess_ = 0;
};

// Every few points make a smaller line, whose price is a good first try.
template <class Int>
LinePlan<Int> planOnLine(const Context& context, const Line<Int>& line, const Ground& ground,
                         Int target, Int dust) {
  constexpr size_t kThinning = 8;
  if (target == line.total(0) && target == line.total(1)) return {{{0, 0, target}}};
  PriceSearch<Int> search(context, line, ground, target, dust);
  if (target == std::min(line.total(0), line.total(1))) return search.run(HUGE_VAL, 2);
  if (line.values[0].size() + line.values[1].size() < 64 * kThinning) return search.run(1, 2);
  Sides<std::vector<double>> values;
  Sides<std::vector<Int>> ends;
  for (int side = 0; side < 2; ++side) {
    const size_t size = line.values[side].size();
    for (size_t begin = 0; begin < size; begin += kThinning) {
      const size_t end = std::min(size, begin + kThinning);
      values[side].push_back(line.values[side][(begin + end) / 2]);
      ends[side].push_back(line.ends[side][end - 1]);
    }
  }
  const Line<Int> thinned{{values[0], values[1]}, {ends[0], ends[1]}};
  // Only a try that moves too much splits the line, so the first should be a little high.
  const double doubt = 1 + 0.01 * ground.order;
  return search.run(doubt * planOnLine(context, thinned, ground, target, dust).price,
                    doubt * doubt);
}

}  // namespace barrow
