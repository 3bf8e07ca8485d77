// Finds the best plan on the line when each unit of moved mass earns a price.
//
// Give each stretch of the path the level of its block, or its own level where it is trimmed. The
// trimmed mass is then the total variation of those levels, so the problem splits by level. For
// one level, the path makes excursions above and below it. Each has a marginal cost, and those that
// cost less than the price are bridged. The crossings that remain cut the path into independent
// cells, each with half the range of levels. So a solve takes about log n passes over the points.
#pragma once

#include "line/line.h"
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
      : context_(context), line_(line), cost_(ground) {}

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

 private:
  // A rising crossing lies within a point of the first sample, and `place` is its y. A falling one
  // lies within a point of the second, and `place` is its x.
  struct Crossing {
    Int place;
    int i;
    int j;
  };

  // Between these levels no point starts or ends opposite another, so all share one answer.
  struct Band {
    Int below;
    Int above;
  };

  // Keeps the crossings around which the marginal cost swings by more than the price.
  struct Hysteresis {
    bool isAbove;
    bool isPending = false;
    Crossing candidate{};
    double swing = 0;
  };

  // `marginal` belongs to the excursion that ends at the crossing.
  void cross(Hysteresis& state, const Crossing& crossing, bool rises, double marginal) {
    if (state.isPending && rises == state.isAbove) {
      state.swing += marginal;
      if (state.swing <= price_) {
        range_.from = std::max(range_.from, state.swing);
        return;
      }
      range_.below = std::min(range_.below, state.swing);
      cuts_.push_back(state.candidate);
      state.isAbove = !state.isAbove;
    } else if (state.isPending && (state.swing -= marginal) > 0) {
      return;
    }
    state = {state.isAbove, true, crossing, 0};
  }

  // Matches the cell's mass in order, offset by a level just above the middle of its range. The
  // path is above that level exactly where the first sample's point is left of its partner.
  Band walk(const Cell<Int>& cell) {
    const Int level = cell.low + (cell.high - cell.low - 1) / 2;
    Band band{cell.low, cell.high};
    const auto isBelow = [&](Int other) {
      if (other > level) {
        band.above = lesser(band.above, other);
        return false;
      }
      band.below = greater(band.below, other);
      return true;
    };
    const Int* xEnds = line_.ends[0].data();
    const Int* yEnds = line_.ends[1].data();
    const double* xs = line_.values[0].data();
    const double* ys = line_.values[1].data();
    const Int x1 = cell.x1;
    const Int y1 = cell.y1;
    int i = cell.i;
    int j = cell.j;
    bool isAbove = !isBelow(cell.x0 - cell.y0);
    if (isAbove) {
      while (!isBelow(cell.x0 - lesser(yEnds[j], y1))) ++j;
    } else {
      while (isBelow(lesser(xEnds[i], x1) - cell.y0)) ++i;
    }
    cuts_.clear();
    Hysteresis state{isAbove};
    const LineCost costOf = cost_;
    double marginal = 0;
    double lastCost = 0;
    for (bool movedSecond = false;;) {
      const double difference = ys[j] - xs[i];
      const double cost = costOf(difference);
      if ((difference >= 0) != isAbove) [[unlikely]] {
        isAbove = !isAbove;
        const Int place =
            isAbove ? greater(cell.y0, line_.startOf(1, j)) : greater(cell.x0, line_.startOf(0, i));
        cross(state, {place, i, j}, isAbove, marginal);
        marginal = cost;
      } else if (movedSecond == isAbove) {
        marginal += cost - lastCost;
      }
      lastCost = cost;
      const Int x = lesser(xEnds[i], x1);
      const Int y = lesser(yEnds[j], y1);
      movedSecond = !isBelow(x - y);
      if (movedSecond ? y == y1 : x == x1) break;
      ++(movedSecond ? j : i);
    }
    const bool endsAbove = !isBelow(x1 - y1);
    if (endsAbove != isAbove) cross(state, {endsAbove ? y1 : x1, i, j}, endsAbove, marginal);
    if (endsAbove != state.isAbove) cuts_.push_back(state.candidate);
    return band;
  }

  // At each cut, the mass within the band is trimmed.
  void split(const Cell<Int>& cell, Band band) {
    const size_t first = pending_.size();
    bool isAbove = cell.x0 - cell.y0 >= band.above;
    Cell<Int> part = cell;
    const auto finishAt = [&](Int x, Int y) {
      pending_.push_back({part.x0, part.y0, x, y, isAbove ? band.above : cell.low,
                          isAbove ? cell.high : band.below, part.i, part.j});
    };
    for (const Crossing& cut : cuts_) {
      if (isAbove) {
        finishAt(cut.place, cut.place - band.above);
        part = {.x0 = cut.place, .y0 = cut.place - band.below, .i = cut.i, .j = cut.j};
      } else {
        finishAt(cut.place + band.below, cut.place);
        part = {.x0 = cut.place + band.above, .y0 = cut.place, .i = cut.i, .j = cut.j};
      }
      isAbove = !isAbove;
    }
    finishAt(cell.x1, cell.y1);
    std::reverse(pending_.begin() + static_cast<ptrdiff_t>(first), pending_.end());
  }

  const Context& context_;
  const Line<Int>& line_;
  LineCost cost_;
  double price_ = 0;
  PriceRange range_;
  std::vector<Cell<Int>> pending_;
  std::vector<Crossing> cuts_;
};

// Sets each cell's range to that of a solution at a lower price, whose blocks are `lower`. A higher
// price only evens the levels out.
template <class Int>
void narrowCells(const Line<Int>& line, std::span<const Block<Int>> lower,
                 std::span<Cell<Int>> cells) {
  auto block = lower.begin();
  int i = 0;
  int j = 0;
  for (Cell<Int>& cell : cells) {
    Int x = cell.x0;
    Int y = cell.y0;
    cell.low = std::min(x - y, cell.x1 - cell.y1);
    cell.high = std::max(x - y, cell.x1 - cell.y1);
    cell.i = i = line.pointAt(0, x, i);
    cell.j = j = line.pointAt(1, y, j);
    const auto include = [&](Int level) {
      cell.low = std::min(cell.low, level);
      cell.high = std::max(cell.high, level);
    };
    const auto followPathTo = [&](Int xEnd, Int yEnd) {
      if (x >= xEnd || y >= yEnd) return;
      for (i = line.pointAt(0, x, i), j = line.pointAt(1, y, j); x < xEnd && y < yEnd;) {
        if (line.values[0][i] <= line.values[1][j]) {
          if (x = lesser(line.ends[0][i], xEnd); x < xEnd) ++i;
        } else {
          if (y = lesser(line.ends[1][j], yEnd); y < yEnd) ++j;
        }
        include(x - y);
      }
    };
    while (block != lower.end() && block->x + block->y + 2 * block->mass <= x + y) ++block;
    for (auto each = block; each != lower.end() && each->x + each->y < cell.x1 + cell.y1; ++each) {
      followPathTo(each->x, each->y);
      include(each->x - each->y);
      x = each->x + each->mass;
      y = each->y + each->mass;
    }
    followPathTo(cell.x1, cell.y1);
  }
}

template <class Int>
Cell<Int> wholeCell(const Line<Int>& line) {
  Cell<Int> cell{0, 0, line.total(0), line.total(1), 0, 0};
  narrowCells<Int>(line, {}, {&cell, 1});
  return cell;
}

template <class Int>
Int massOf(const std::vector<Block<Int>>& blocks) {
  Int mass = 0;
  for (const Block<Int>& block : blocks) mass += block.mass;
  return mass;
}

}  // namespace barrow
