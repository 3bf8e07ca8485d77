#include "exact/level.h"

#include <algorithm>
#include <utility>

#include "exact/forest.h"
#include "exact/multiscale.h"

namespace barrow {
namespace {

constexpr int kCoarsening = 4;
constexpr int kFirstArcs = 6;
constexpr int kAuctionArcs = 5;
constexpr int kLaterArcs = 4;
// Arcs this close to violation, in spacings, come in early and often save a pass.
constexpr double kMargin = 0.3;
// A small first penalty, in spacings, fills the tight arcs while all trees are still small.
constexpr double kFirstPenalty = 0.01;
constexpr double kPenaltyGrowth = 32;
constexpr double kLargestPenalty = 1e30 * kCostCeiling;

std::vector<Mass> nodeMasses(const Support& first, const Support& second, const Totals& totals) {
  std::vector<Mass> masses = first.masses;
  masses.push_back(totals.unmoved(1));
  masses.insert(masses.end(), second.masses.begin(), second.masses.end());
  masses.push_back(totals.unmoved(0));
  return masses;
}

double medianPositive(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !(value > 0); });
  if (values.empty()) return 0;
  const auto median = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), median, values.end());
  return *median;
}

}  // namespace

Level::Level(const Context& context, Problem& problem, const Support& first, const Support& second)
    : context_(context),
      problem_(problem),
      supports_{&first, &second},
      shares_(ProgressShares::of(problem.costs.workPerPair())),
      simplex_(context.step(shares_.firstArcs[1], 1), nodeMasses(first, second, problem.totals),
               size(0) + 1, problem.totals),
      pricer_(context, problem.costs, selection(), problem.floatsSuffice),
      repricer_(pricer_) {}

void Level::solve() {
  hasAllArcs_ = 1.0 * size(0) * size(1) <= kPairsWithoutPricing;
  if (hasAllArcs_) {
    startFromAllArcs();
  } else {
    startFromCoarserLevel();
  }
  do {
    optimise();
    const FlowSummary& flow = simplex_.summary();
    // No plan costs less than nothing, and potentials of 0 prove it.
    if (!flow.stranded && flow.largestCost == 0 && problem_.price == 0) return;
  } while (restartIfPotentialsAreHuge() || findViolations() || simplex_.summary().stranded);
}

PricedPoint Level::start() {
  solve();
  pivotsAfresh_ = simplex_.pivots();
  const Wide price = -(potentials(0).back() + potentials(1).back());
  return pointAt(simplex_.summary().largestCost == 0 ? 0 : price.high);
}

PricedPoint Level::at(double price) {
  const int64_t pivotsBefore = simplex_.pivots();
  const Mass trimmedBefore = pointAt(price).trimmed;
  problem_.price = price;
  simplex_.setArc({dummy(0), dummy(1), -price});
  if (startsAfresh_) {
    solve();
  } else {
    do {
      optimise();
    } while (findViolations());
  }
  const PricedPoint point = pointAt(price);
  // Once mass has to cross the whole cloud, a coarser level finds its way sooner than pivots do.
  startsAfresh_ = point.trimmed < trimmedBefore && !hasAllArcs_ && !pricer_.isStored() &&
                  (startsAfresh_ || simplex_.pivots() - pivotsBefore > pivotsAfresh_);
  return point;
}

PricedPoint Level::pointAt(double price) const {
  const Totals& totals = problem_.totals;
  Mass trimmed = totals.unmoved(0);
  simplex_.forEachFlow([&](const Arc& arc, Mass mass) { trimmed -= arc.cost < 0 ? mass : 0; });
  const FlowSummary& flow = simplex_.summary();
  return {trimmed, flow.meanCost * toDouble(totals.moved) / toDouble(totals.one), flow.largestCost,
          price};
}

void Level::startFromAllArcs() {
  std::vector<Wide> potentials(dummy(1) + 1);
  std::vector<double> costs;
  for (int first = 0; first < size(0); ++first) {
    for (int second = 0; second < size(1); ++second) {
      queuePair(first, second);
      costs.push_back(queued_.back().cost);
    }
  }
  spacing_ = medianPositive(std::move(costs)) / 4;
  startFrom(std::move(potentials));
}

void Level::startFromCoarserLevel() {
  std::vector<Wide> potentials = coarseEstimate();
  const size_t coarseArcs = queued_.size();
  std::vector<double> spacings;
  for (int side = 0; side < 2; ++side) {
    Search search{side, {sideOf(potentials, 0), sideOf(potentials, 1)}, kFirstArcs};
    if (side == 0) search.progress = {shares_.estimate, shares_.firstArcs[0]};
    if (side == 1) search.progress = shares_.firstArcs;
    const auto found = repricer_.searchAfresh(search);
    tighten(search, found, potentials);
    queueArcs(side, found);
    const size_t last = std::min(kFirstArcs, size(1 - side)) - 1;
    for (size_t best = 0; best < found.size(); best += kFirstArcs) {
      if (found[best + last].target < 0) continue;
      spacings.push_back(found[best + last].key - found[best].key);
    }
  }
  spacing_ = medianPositive(std::move(spacings));
  startFrom(std::move(potentials));
  if (spacing_ > 0) startByAuction(coarseArcs);
}

// Potentials for the second side and the dummies, by c-transform of a coarser level's.
std::vector<Wide> Level::coarseEstimate() {
  const auto coarsen = [&](int side) {
    const bool isMuchSmaller = size(side) < size(1 - side) / kCoarsening;
    return Groups::ofRuns(*supports_[side], isMuchSmaller ? 1 : kCoarsening,
                          problem_.costs.points(side));
  };
  const Sides<Groups> coarse = {coarsen(0), coarsen(1)};
  std::vector<Wide> potentials(dummy(1) + 1);
  std::vector<Wide> targets;
  {
    Level level(context_.step(0, shares_.coarserLevel), problem_, coarse[0].support(),
                coarse[1].support());
    level.solve();
    // These arcs alone can carry all the mass.
    for (const Flow& flow : coarse[1].splitFlows(coarse[0].splitFlows(level.plan(), 0), 1)) {
      queuePair(flow.rows[0], flow.rows[1]);
    }
    for (int side = 0; side < 2; ++side) potentials[dummy(side)] = level.potentials(side).back();
    targets.assign(level.potentials(0).begin(), level.potentials(0).end());
  }
  pricer_.storeIfWorthwhile(problem_.memory, problem_.searchesOften);
  Search search{1, {targets, sideOf(potentials, 1)}};
  search.progress = {shares_.coarserLevel, shares_.estimate};
  if (pricer_.isStored()) {
    std::vector<Wide> scattered(size(0), {-HUGE_VAL});
    for (size_t i = 0; i + 1 < targets.size(); ++i)
      scattered[coarse[0].representative(i)] = targets[i];
    search.potentials[0] = scattered;
    tighten(search, pricer_.search(search), potentials);
  } else {
    Pricer pricer = pricer_.among({coarse[0].support().rows, supports_[1]->rows});
    tighten(search, pricer.search(search), potentials);
  }
  return potentials;
}

// Sets the queries' potentials as high as their best targets and the other dummy allow.
void Level::tighten(const Search& search, std::span<const Candidate> found,
                    std::vector<Wide>& potentials) const {
  const int side = search.side;
  const Wide ceiling = -potentials[dummy(1 - side)];
  for (int place = 0; place < size(side); ++place) {
    const Candidate& best = found[static_cast<size_t>(place) * search.perQuery];
    if (best.target < 0) continue;
    const Wide tight = Wide{best.cost} - search.potentials[1 - side][best.target];
    potentials[node(side, place)] =
        problem_.totals.unmoved(side) > 0 ? std::min(tight, ceiling) : tight;
  }
}

void Level::startFrom(std::vector<Wide> potentials) {
  for (int side = 0; side < 2; ++side) {
    if (problem_.totals.unmoved(side) == 0) continue;
    for (int place = 0; place < size(side); ++place) {
      const Sides<int> ends = {node(side, place), dummy(1 - side)};
      queued_.push_back({ends[side], ends[1 - side], 0});
    }
  }
  if (problem_.price > 0) queued_.push_back({dummy(0), dummy(1), -problem_.price});
  simplex_.restart(std::move(potentials));
  penaltyStep_ = kFirstPenalty * (spacing_ > 0 ? spacing_ : 1e-3);
  penaltyGrowth_ = kPenaltyGrowth;
}

void Level::queuePair(int first, int second) {
  queued_.push_back({first, node(1, second),
                     problem_.costs.cost(supports_[0]->rows[first], supports_[1]->rows[second])});
}

void Level::queueArcs(int side, const std::vector<Candidate>& found) {
  const size_t perQuery = found.size() / size(side);
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i].target < 0) continue;
    const Sides<int> ends = {node(side, static_cast<int>(i / perQuery)),
                             node(1 - side, found[i].target)};
    queued_.push_back({ends[side], ends[1 - side], found[i].cost});
  }
}

// If the auction gives up in its first stage, the simplex starts as it would have, with the arcs
// found so far. Later on, its prices are already the better start.
void Level::startByAuction(size_t coarseArcs) {
  const auto stages = auctionStages(simplex_.masses(), size(0) + 1, problem_.costs.workPerPair());
  if (stages.empty() || !problem_.suitsAuction) return;
  Auction auction(context_, simplex_.masses(), size(0) + 1,
                  commonMass(simplex_.masses(), size(0) + 1), simplex_.potentials());
  const std::vector<Arc> feasible(queued_.data(), queued_.data() + coarseArcs);
  double first = kFirstStep * spacing_;
  int repeatsLeft = kMostRepeats;
  for (auto stage = stages.begin(); stage != stages.end();) {
    context_.step(shares_.firstArcs[1], ProgressShares::kAuction)
        .reportProgress(1.0 * (stage - stages.begin()) / stages.size());
    const double last = stage->lastStep * spacing_;
    auction.addArcs(std::exchange(queued_, {}));
    if (!auction.run(first, last)) {
      problem_.suitsAuction = stage != stages.begin();
      break;
    }
    std::vector<double> misses = queueBetterArcs(auction.potentials(), *stage);
    const bool hasRoom = auction.arcCount() < kArcsPerNode * simplex_.masses().size();
    if (misses.empty() || !hasRoom || repeatsLeft-- <= 0) {
      first = last;
      ++stage;
    } else {
      first = 2 * medianPositive(std::move(misses));
    }
  }
  queued_ = auction.arcs();
  if (!problem_.suitsAuction) return;
  std::vector<Wide> potentials = auction.potentials();
  // Few pivots are left, so far arcs would only slow each round. No pricing finds a dummy's again,
  // and only the coarse plan's are sure to carry all the mass.
  std::erase_if(queued_, [&](const Arc& arc) {
    return arc.from != dummy(0) && arc.to != dummy(1) &&
           reducedCost(arc.cost, potentials[arc.from], potentials[arc.to]) > kMargin * spacing_;
  });
  queued_.insert(queued_.end(), feasible.begin(), feasible.end());
  simplex_.restart(std::move(potentials), forestOf(dummy(1) + 1, auction.flows()));
}

// Returns by how much points had missed their best arcs, or nothing if few enough had.
std::vector<double> Level::queueBetterArcs(const std::vector<Wide>& potentials,
                                           const AuctionStage& stage) {
  std::vector<double> misses;
  for (int side = 0; side < (misses.empty() ? stage.pricedSides : 2); ++side) {
    const auto found = pricer_.search(
        {side, {sideOf(potentials, 0), sideOf(potentials, 1)}, kAuctionArcs, spacing_});
    queueArcs(side, found);
    if (side == 1) break;
    for (size_t best = 0; best < found.size(); best += kAuctionArcs) {
      if (found[best].key < -2 * stage.lastStep * spacing_) misses.push_back(-found[best].key);
    }
    if (static_cast<double>(misses.size()) <= stage.toleratedShare * size(0)) misses.clear();
  }
  return misses;
}

// The penalty on artificial arcs rises by steps, so that it never dwarfs the costs that matter.
// When a few steps have not freed all the mass, arcs are probably missing, and pricing comes first.
void Level::optimise() {
  if (!queued_.empty()) simplex_.addArcs(std::exchange(queued_, {}), problem_.memory);
  constexpr int kStepsBetweenPasses = 4;
  for (int step = 0; step < kStepsBetweenPasses; ++step) {
    if (simplex_.summary().stranded) {
      penaltyStep_ = std::max(penaltyStep_, 1e6 * simplex_.tolerance().floor);
      simplex_.raisePenalty(penaltyStep_);
      penaltyStep_ = std::min(penaltyStep_ * penaltyGrowth_, kLargestPenalty);
    }
    simplex_.optimise(/*roughWhileStranded=*/step + 1 < kStepsBetweenPasses);
    if (!simplex_.summary().stranded) return;
  }
}

// Returns whether any pair is violated.
bool Level::findViolations() {
  ptrdiff_t violated = 0;
  for (int side = 0; side < 2 && !hasAllArcs_; ++side) {
    const Search search{
        side, {potentials(0), potentials(1)}, kLaterArcs, kMargin * spacing_, simplex_.tolerance()};
    // Where most rows are violated they want the same few targets, and known pairs are too few.
    auto found = violated > size(0) ? pricer_.search(search) : repricer_.search(search);
    const auto isViolated = [](const Candidate& candidate) { return candidate.key < 0; };
    violated = std::count_if(found.begin(), found.end(), isViolated);
    if (side == 0 && violated == 0) break;
    // Near the end, the margin and the other side's view add only arcs that are already there.
    const bool isNearEnd = violated < size(side) / 16;
    for (size_t i = 0; isNearEnd && i < found.size(); ++i) {
      if (!isViolated(found[i - i % kLaterArcs])) found[i].target = -1;
    }
    queueArcs(side, found);
    if (side == 1 || isNearEnd) return true;
  }
  // Stranded mass has far to go.
  penaltyGrowth_ = std::min(penaltyGrowth_ * penaltyGrowth_, 1e6);
  return false;
}

// A coarser level that had to move an outlier can leave potentials far larger than this level
// needs. They would drown the digits of the others.
bool Level::restartIfPotentialsAreHuge() {
  const FlowSummary& flow = simplex_.summary();
  if (flow.stranded || problem_.price > 0 || flow.largestCost > restartedAtCost_ / 16) return false;
  std::vector<Wide> potentials = simplex_.potentials();
  const double needed = 4 * flow.largestCost * static_cast<double>(potentials.size());
  bool huge = false;
  for (int each = 0; each < std::ssize(potentials); ++each) {
    const bool isIdle = (each == dummy(0) && problem_.totals.unmoved(1) == 0) ||
                        (each == dummy(1) && problem_.totals.unmoved(0) == 0);
    huge = huge || (!isIdle && std::abs(potentials[each].high) > needed);
    potentials[each] = {std::clamp(potentials[each].high, -flow.largestCost, flow.largestCost)};
  }
  if (!huge) return false;
  restartedAtCost_ = flow.largestCost;
  spacing_ = std::min(spacing_, flow.largestCost);
  startFrom(std::move(potentials));
  return true;
}

std::vector<Flow> Level::plan() const {
  std::vector<Flow> plan;
  simplex_.forEachFlow([&](const Arc& arc, Mass mass) {
    if (arc.from == dummy(0) || arc.to == dummy(1)) return;
    plan.push_back({mass, {arc.from, arc.to - node(1, 0)}, arc.cost});
  });
  return plan;
}

}  // namespace barrow
