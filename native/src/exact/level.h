// One level of the multiscale solver.
#pragma once

#include "curve/priced.h"
#include "exact/auction_stages.h"
#include "exact/repricing.h"
#include "exact/simplex.h"
#include "exact/support.h"

namespace barrow {

// What all the levels of a problem share.
struct Problem {
  const Costs& costs;
  const Totals& totals;
  Reservation& memory;
  bool floatsSuffice = true;
  // A sweep over prices makes several times as many pricing passes as one solve.
  bool searchesOften = false;
  // What the arc between the dummies earns, or 0 if there is none.
  double price = 0;
  // False once an auction has given up, as it does where costs span many scales.
  bool suitsAuction = true;
};

// How much of a level's time has usually passed when each of its steps ends.
struct ProgressShares {
  static constexpr double kAuction = 0.85;
  double coarserLevel;
  double estimate;
  Sides<double> firstArcs;

  // Where boxes rule out no pairs, the first searches take much of the time.
  static ProgressShares of(int dimension) {
    if (dimension <= Boxes::kMostAxes) return {0.14, 0.16, {0.19, 0.22}};
    return {0.07, 0.17, {0.55, 0.55}};
  }
};

// Solves the augmented problem between two supports. Each side's points are followed by a dummy
// that takes the other side's unmoved mass at no cost.
class Level final : public PricedSolver {
 public:
  Level(const Context& context, Problem& problem, const Support& first, const Support& second);

  // Solves a coarser level first, for its potentials.
  void solve();

  // An arc between the dummies lets mass that they would take move instead, and earns the price.
  PricedPoint start() override;
  PricedPoint at(double price) override;

  // The potentials of a side's points, and last its dummy's.
  std::span<const Wide> potentials(int side) const { return sideOf(simplex_.potentials(), side); }

  // What the last pricing pass may have let through, summed over a plan, as a share of the cost.
  double dualSlack() const {
    return 2 * simplex_.tolerance().at(simplex_.summary().meanCost) / simplex_.summary().meanCost;
  }

  // Rows are places in the supports.
  std::vector<Flow> plan() const;

 private:
  int size(int side) const { return static_cast<int>(supports_[side]->rows.size()); }
  int node(int side, int place) const { return side == 0 ? place : size(0) + 1 + place; }
  int dummy(int side) const { return node(side, size(side)); }
  Selection selection() const { return {supports_[0]->rows, supports_[1]->rows}; }
  std::span<const Wide> sideOf(const std::vector<Wide>& all, int side) const {
    return {&all[node(side, 0)], size(side) + size_t{1}};
  }

  void startFromAllArcs();
  void startFromCoarserLevel();
  std::vector<Wide> coarseEstimate();
  void startFrom(std::vector<Wide> potentials);
  PricedPoint pointAt(double price) const;
  void tighten(const Search& search, std::span<const Candidate> found,
               std::vector<Wide>& potentials) const;
  void queuePair(int first, int second);
  void queueArcs(int side, const std::vector<Candidate>& found);
  // The queue starts with `coarseArcs` arcs of the coarser level's plan.
  void startByAuction(size_t coarseArcs);
  std::vector<double> queueBetterArcs(const std::vector<Wide>& potentials,
                                      const AuctionStage& stage);
  void optimise();
  bool findViolations();
  bool restartIfPotentialsAreHuge();

  Context context_;
  Problem& problem_;
  Sides<const Support*> supports_;
  ProgressShares shares_;
  Simplex simplex_;
  Pricer pricer_;
  Repricer repricer_;
  std::vector<Arc> queued_;
  bool hasAllArcs_ = false;
  int64_t pivotsAfresh_ = 0;
  bool startsAfresh_ = false;
  // The usual difference in reduced cost between a point's best few arcs.
  double spacing_ = 0;
  double penaltyStep_ = 0;
  double penaltyGrowth_ = 0;
  double restartedAtCost_ = HUGE_VAL;
};

}  // namespace barrow
