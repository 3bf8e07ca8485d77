// The cost of moving one more unit of mass across an excursion of the path from a level.
//
// Above the level, each point of the second sample hands that unit on to the next, and below it
// each of the first does. What that costs depends on the partner opposite the point's end.
#pragma once

#include "line/path.h"

namespace barrow {

template <class Int>
class ExcursionCosts {
 public:
  ExcursionCosts(const Line<Int>& line, const Ground& ground)
      : line_(line), cost_(ground), isLinear_(ground.order == 1) {
    for (int side = 0; side < 2 && !isLinear_; ++side) {
      runs_[side].resize(line.values[side].size() / kRun);
    }
  }

  // Returns the cost, or a part of it that passes `enough`. Narrows the band to the levels at which
  // the partners stay the same. At order 1 they do not matter.
  double between(int side, const Crossing& from, const Crossing& to, double enough,
                 Band<Int>& band) {
    const double start = line_.values[1 - side][from[1 - side]];
    if (isLinear_) return cost_(line_.values[side][to[side]] - start);
    // A partner holds the mass just after a point's end plus this.
    const Int lead = side == 1 ? band.level : -band.level - 1;
    Run all{side == 1 ? band.below : -band.above, side == 1 ? band.above : -band.below,
            cost_(line_.values[side][from[side]] - start), from[1 - side]};
    for (int point = from[side]; point < to[side] && all.cost <= enough;) {
      const int end = std::min(to[side], (point / kRun + 1) * kRun);
      if (end - point < kRun) {
        all.append(follow(side, point, end, lead, all.partner));
      } else {
        Run& known = runs_[side][point / kRun];
        if (lead < known.from || lead >= known.below) {
          known = follow(side, point, end, lead, all.partner);
        }
        all.append(known);
      }
      point = end;
    }
    band.below = side == 1 ? all.from : -all.below;
    band.above = side == 1 ? all.below : -all.from;
    return all.cost;
  }

 private:
  // Uneven masses leave a search many close levels to tell apart, and few runs of so many points
  // differ between them.
  static constexpr int kRun = 8;

  // What some points cost at the leads in a range, and the last one's partner.
  struct Run {
    Int from = 0;
    Int below = 0;
    double cost = 0;
    int partner = 0;

    void append(const Run& next) {
      *this = {greater(from, next.from), lesser(below, next.below), cost + next.cost, next.partner};
    }
  };

  Run follow(int side, int begin, int end, Int lead, int partner) const {
    const double* values = line_.values[side].data();
    const double* partners = line_.values[1 - side].data();
    return cost_.visit([&](auto costOf) {
      Run run{-line_.total(side), line_.total(1 - side), 0, partner};
      for (int point = begin; point < end; ++point) {
        const Int place = line_.ends[side][point];
        const int next = line_.pointJustAhead(1 - side, place + lead, run.partner);
        run.append(
            {line_.startOf(1 - side, next) - place, line_.ends[1 - side][next] - place,
             costOf(values[point + 1] - partners[next]) - costOf(values[point] - partners[next]),
             next});
      }
      return run;
    });
  }

  const Line<Int>& line_;
  LineCost cost_;
  bool isLinear_;
  Sides<std::vector<Run>> runs_;
};

}  // namespace barrow
