// Network simplex on a list of arcs that grows between runs.
#pragma once

#include <cmath>
#include <vector>

#include "exact/basis.h"
#include "runtime/context.h"
#include "runtime/wide.h"

namespace barrow {

// An arc is violated when its reduced cost is below -tolerance. The allowance keeps the rounding
// of costs from passing for an improvement, and depends on no cost that the plan does not use.
struct Tolerance {
  static constexpr double kRelative = 0x1p-44;
  double floor = 0;

  double at(double cost) const { return kRelative * std::abs(cost) + floor; }
};

// What the current flow looks like.
struct FlowSummary {
  // Whether mass still rides on artificial arcs.
  bool stranded = false;
  double largestCost = 0;
  // Over the moved mass, and over the used arcs that cost something.
  double meanCost = 0;
  double medianCost = 0;
};

// Arcs run from sources to sinks, and reduced cost = cost - potential[from] - potential[to].
// Potentials are wide. Each round of pivots works on reduced costs rounded to integers at the
// scale of the worst violation, so it is fast and exact, and the next round refines it.
class Simplex {
 public:
  // Nodes below `sources` supply their mass, and the others demand it.
  Simplex(const Context& context, std::vector<Mass> masses, int sources, const Totals& totals);

  // Forgets the flow, and keeps the arcs. The new flow uses `forest` as far as it can.
  void restart(std::vector<Wide> potentials, std::span<const Branch> forest = {});

  // Ignores arcs that it has. May drop old ones that are far from entering.
  void addArcs(std::vector<Arc> arcs, Reservation& memory);

  // Adds one arc or changes its cost, which may be negative.
  void setArc(const Arc& arc);

  // Pivots until no listed arc is violated, or if asked only for one round while mass is stranded.
  void optimise(bool roughWhileStranded);

  // Makes each unit of demand left on an artificial arc dearer by `step`.
  void raisePenalty(double step);

  const std::vector<Wide>& potentials() const { return potentials_; }
  const std::vector<Mass>& masses() const { return masses_; }
  int64_t pivots() const { return pivots_; }
  const FlowSummary& summary() const { return summary_; }
  Tolerance tolerance() const {
    const double typical = std::min(summary_.meanCost, summary_.medianCost);
    return {std::max({Tolerance::kRelative * typical, noise_, 1e-250})};
  }

  // Calls visit(arc, mass) for each real arc that carries more than dust.
  template <class Visit>
  void forEachFlow(const Visit& visit) const {
    basis_.forEachFlow([&](const Arc& arc, Mass mass) {
      if (!totals_.isDust(mass, std::min(masses_[arc.from], masses_[arc.to]))) visit(arc, mass);
    });
  }

 private:
  struct RoundedArc {
    int from;
    int to;
    int64_t cost;
  };

  double reduced(const Arc& arc) const {
    return reducedCost(arc.cost, potentials_[arc.from], potentials_[arc.to]);
  }

  void dropFarArcs();
  bool roundArcs();
  template <class Prices>
  void pivotToOptimum(Prices prices);
  void reportProgress() const;
  void followTree();
  void summarise();
  void shiftPotential(int node, Wide shift) {
    potentials_[node] = potentials_[node] + (node < sources_ ? -shift : shift);
  }

  Context context_;
  std::vector<Mass> masses_;
  int sources_;
  Totals totals_;
  Basis basis_;
  std::vector<Wide> potentials_;
  FlowSummary summary_;
  double noise_ = 0;
  std::vector<Arc> arcs_;
  size_t arcLimit_;
  std::vector<double> reduced_;
  std::vector<RoundedArc> rounded_;
  std::vector<double> roundedCosts_;
  size_t roundedCount_ = 0;
  int64_t threshold_ = 0;
  int64_t pivots_ = 0;
};

// The first limit on arcs, and what a Simplex and its caller's lists take for each node within it.
constexpr size_t kArcsPerNode = 16;
constexpr double kSimplexBytesPerNode = 1800;

}  // namespace barrow
