// Finds the best plan on the line when each unit of moved mass earns a price.
//
// Give each stretch of the path the level of its block, or its own level where it is trimmed. The
// trimmed mass is then the total variation of those levels, so the problem splits by level. For
// one level, the path makes excursions above and below it. Each has a marginal cost, and those that
// cost less than the price are bridged. The crossings that remain cut the path into independent
// cells, each with half the range of levels. So a solve takes about log n passes over the path.
#pragma once

#include <utility>

#include "line/excursions.h"
#include "line/path.h"
#include "runtime/context.h"

namespace barrow {

// A stretch of the path, and the range of the levels of its blocks. Its ends lie in that range.
template <class Int>
struct Cell {
  Int x0;
  Int y0;
  Int x1;
  Int y1;
  Int low;
  Int high;
  // No later than the points at its start.
  int i = 0;
  int j = 0;
};

// The prices at which a solution stays the same.
struct PriceRange {
  double from = 0;
  double below = HUGE_VAL;
};

template <class Int>
class LevelSolver {
 public:
  LevelSolver(const Context& context, const Line<Int>& line, const Ground& ground)
      : context_(context), line_(line), path_(line), excursions_(line, ground) {}

  // Appends the cells' blocks in order.
  PriceRange solve(std::span<const Cell<Int>> cells, double price,
                   std::vector<Block<Int>>& blocks) {
    price_ = price;
    range_ = {};
    pending_.assign(cells.rbegin(), cells.rend());
    while (!pending_.empty()) {
      Cell<Int> cell = pending_.back();
      pending_.pop_back();
      if (cell.x0 == cell.x1 || cell.y0 == cell.y1) continue;
      cell.low = std::max(cell.low, cell.x0 - cell.y1);
      cell.high = std::min(cell.high, cell.x1 - cell.y0);
      if (cell.low == cell.high) {
        blocks.push_back({cell.x0, cell.y0, cell.x1 - cell.x0});
        continue;
      }
      context_.checkCancelled();
      cell.i = line_.pointAt(0, cell.x0, cell.i);
      cell.j = line_.pointAt(1, cell.y0, cell.j);
      split(cell, walk(cell));
    }
    return range_;
  }

  // Sets each cell's range to that of a solution at a lower price, whose blocks are `lower`. A
  // higher price only evens the levels out.
  void narrow(std::span<const Block<Int>> lower, std::span<Cell<Int>> cells) const {
    auto block = lower.begin();
    Sides<int> passed = {0, 0};
    const auto cornerAt = [&](Int x, Int y) {
      passed = {line_.pointAt(0, x, passed[0]), line_.pointAt(1, y, passed[1])};
      return passed[0] + passed[1];
    };
    for (Cell<Int>& cell : cells) {
      Int x = cell.x0;
      Int y = cell.y0;
      Int low = std::min(x - y, cell.x1 - cell.y1);
      Int high = std::max(x - y, cell.x1 - cell.y1);
      cornerAt(x, y);
      cell.i = passed[0];
      cell.j = passed[1];
      const auto include = [&](Int level) {
        low = lesser(low, level);
        high = greater(high, level);
      };
      const auto followPathTo = [&](Int xEnd, Int yEnd) {
        if (x >= xEnd || y >= yEnd) return;
        const Int* first = path_.levels() + cornerAt(x, y) + 1;
        std::for_each(first, path_.levels() + cornerAt(xEnd, yEnd) + 1, include);
      };
      while (block != lower.end() && block->x + block->y + 2 * block->mass <= x + y) ++block;
      for (auto each = block; each != lower.end() && each->x + each->y < cell.x1 + cell.y1;
           ++each) {
        followPathTo(each->x, each->y);
        include(each->x - each->y);
        x = each->x + each->mass;
        y = each->y + each->mass;
      }
      followPathTo(cell.x1, cell.y1);
      cell.low = low;
      cell.high = high;
    }
  }

  Cell<Int> wholeCell() const {
    Cell<Int> cell{0, 0, line_.total(0), line_.total(1), 0, 0};
    narrow({}, {&cell, 1});
    return cell;
  }

 private:
  // Keeps the crossings around which the marginal cost swings by more than the price.
  struct Hysteresis {
    bool isAbove;
    bool isPending = false;
    Crossing candidate{};
    Crossing last{};
    double swing = 0;
  };

  void cross(Hysteresis& state, Band<Int>& band, const Crossing& crossing, bool rises) {
    const Crossing last = std::exchange(state.last, crossing);
    const int side = rises ? 0 : 1;
    if (state.isPending && rises == state.isAbove) {
      // So far beyond the price, it does not matter how far.
      state.swing += excursions_.between(side, last, crossing, 2 * price_, band);
      if (state.swing <= price_) {
        range_.from = std::max(range_.from, state.swing);
        return;
      }
      range_.below = std::min(range_.below, state.swing);
      cuts_.push_back(state.candidate);
      state.isAbove = !state.isAbove;
    } else if (state.isPending) {
      state.swing -= excursions_.between(side, last, crossing, state.swing, band);
      if (state.swing > 0) return;
    }
    state = {state.isAbove, true, crossing, crossing, 0};
  }

  // Finds the cuts at a level just above the middle of the cell's range.
  Band<Int> walk(const Cell<Int>& cell) {
    Band<Int> band{cell.low, cell.low + (cell.high - cell.low - 1) / 2, cell.high};
    const int last = line_.pointAt(0, cell.x1, cell.i) + line_.pointAt(1, cell.y1, cell.j);
    bool isAbove = band.exclude(cell.x0 - cell.y0);
    const bool endsAbove = band.exclude(cell.x1 - cell.y1);
    cuts_.clear();
    Hysteresis state{isAbove};
    for (int corner = cell.i + cell.j; corner <= last; ++corner) {
      corner = isAbove ? path_.template lastOnSide<true>(corner, last, band)
                       : path_.template lastOnSide<false>(corner, last, band);
      if (corner == last && isAbove == endsAbove) break;
      isAbove = !isAbove;
      if (corner < last) band.exclude(path_.levels()[corner + 1]);
      cross(state, band, path_.passedAt(corner), isAbove);
    }
    if (endsAbove != state.isAbove) cuts_.push_back(state.candidate);
    return band;
  }

  // At each cut, the mass within the band is trimmed.
  void split(const Cell<Int>& cell, Band<Int> band) {
    const size_t first = pending_.size();
    bool isAbove = cell.x0 - cell.y0 >= band.above;
    Cell<Int> part = cell;
    const auto finishAt = [&](Int x, Int y) {
      pending_.push_back({part.x0, part.y0, x, y, isAbove ? band.above : cell.low,
                          isAbove ? cell.high : band.below, part.i, part.j});
    };
    for (const auto& [i, j] : cuts_) {
      if (isAbove) {
        const Int x = line_.startOf(0, i);
        finishAt(x, x - band.above);
        part = {.x0 = x, .y0 = x - band.below, .i = i, .j = j};
      } else {
        const Int y = line_.startOf(1, j);
        finishAt(y + band.below, y);
        part = {.x0 = y + band.above, .y0 = y, .i = i, .j = j};
      }
      isAbove = !isAbove;
    }
    finishAt(cell.x1, cell.y1);
    std::reverse(pending_.begin() + static_cast<ptrdiff_t>(first), pending_.end());
  }

  const Context& context_;
  const Line<Int>& line_;
  Path<Int> path_;
  ExcursionCosts<Int> excursions_;
  double price_ = 0;
  PriceRange range_;
  std::vector<Cell<Int>> pending_;
  std::vector<Crossing> cuts_;
};

template <class Int>
Int massOf(const std::vector<Block<Int>>& blocks) {
  Int mass = 0;
  for (const Block<Int>& block : blocks) mass += block.mass;
  return mass;
}

}  // namespace barrow
