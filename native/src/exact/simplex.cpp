#include "exact/simplex.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <type_traits>
#include <utility>

#include "runtime/hash.h"

namespace barrow {
namespace {

constexpr double kBytesPerArc = 80;
constexpr int64_t kPivotsBetweenReports = 4096;
// A round uses the arcs whose reduced cost is at most this many times the worst violation.
constexpr double kReach = 256;
// Rounding errors add up along tree paths, so smaller violations wait for a finer round.
constexpr double kNoiseUnits = 256;
// The relative error of wide potentials after a long path.
constexpr double kWideNoise = 0x1p-94;

}  // namespace

Simplex::Simplex(const Context& context, std::vector<Mass> masses, int sources,
                 const Totals& totals)
    : context_(context),
      masses_(std::move(masses)),
      sources_(sources),
      totals_(totals),
      arcLimit_(kArcsPerNode * masses_.size()) {}

void Simplex::restart(std::vector<Wide> potentials, std::span<const Branch> forest) {
  std::vector<Mass> supplies = masses_;
  for (size_t node = sources_; node < supplies.size(); ++node) supplies[node] = -supplies[node];
  basis_.reset(supplies, forest);
  potentials_ = std::move(potentials);
  summary_ = {.stranded = true};
  noise_ = 0;
  if (forest.empty()) return;
  followTree();
  summarise();
  followTree();
}

void Simplex::addArcs(std::vector<Arc> arcs, Reservation& memory) {
  if (arcs_.size() > arcLimit_) {
    dropFarArcs();
    // A limit that rises keeps the same arcs from leaving and returning for ever.
    const size_t rise = arcLimit_ / 32;
    memory.grow(kBytesPerArc * static_cast<double>(rise));
    arcLimit_ += rise;
  }
  std::vector<size_t> next(sources_ + 1);
  for (const auto* list : {&arcs_, &arcs}) {
    for (const Arc& arc : *list) ++next[arc.from + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Arc> bySource(arcs_.size() + arcs.size());
  for (const auto* list : {&arcs_, &arcs}) {
    for (const Arc& arc : *list) bySource[next[arc.from]++] = arc;
  }
  std::vector<int> lastSource(masses_.size(), -1);
  std::erase_if(bySource, [&](const Arc& arc) {
    return std::exchange(lastSource[arc.to], arc.from) == arc.from;
  });
  // Neighbouring arcs are violated together, so a block of them would offer little choice.
  for (size_t i = 1; i < bySource.size(); ++i) {
    std::swap(bySource[i], bySource[((scramble(i) >> 32U) * (i + 1)) >> 32U]);
  }
  arcs_ = std::move(bySource);
}

void Simplex::setArc(const Arc& arc) {
  std::erase_if(arcs_, [&](const Arc& old) { return old.from == arc.from && old.to == arc.to; });
  arcs_.push_back(arc);
  if (basis_.parent(arc.from) == arc.to) basis_.setCost(arc.from, arc.cost);
  if (basis_.parent(arc.to) == arc.from) basis_.setCost(arc.to, arc.cost);
  followTree();
}

// The last source and the last sink are the dummies, whose arcs no pricing pass would bring back.
void Simplex::dropFarArcs() {
  const auto rank = [&](const Arc& arc) {
    const bool stays = arc.from == sources_ - 1 || arc.to == basis_.root() - 1 ||
                       basis_.parent(arc.from) == arc.to || basis_.parent(arc.to) == arc.from;
    return stays ? -HUGE_VAL : reduced(arc);
  };
  const auto kept = arcs_.begin() + static_cast<ptrdiff_t>(arcLimit_ * 3 / 4);
  std::nth_element(arcs_.begin(), kept, arcs_.end(),
                   [&](const Arc& a, const Arc& b) { return rank(a) < rank(b); });
  arcs_.erase(kept, arcs_.end());
}

void Simplex::optimise(bool roughWhileStranded) {
  // A round gains many digits, and all doubles together span about 600.
  constexpr int kMostRounds = 1000;
  for (int round = 0; roundArcs(); ++round) {
    if (round == kMostRounds) fail(kNotConverged, "network simplex made no progress");
    basis_.withPrices([&](const auto prices) { pivotToOptimum(prices); });
    followTree();
    summarise();
    // The summary shifted the potentials, which may have left room for more digits.
    followTree();
    if (roughWhileStranded && summary_.stranded) return;
  }
}

// Returns whether any arc is violated.
bool Simplex::roundArcs() {
  // Half the allowance, so that every arc which a pricing pass reports counts here too.
  const Tolerance allowed = tolerance();
  double worst = 0;
  reduced_.resize(arcs_.size());
  context_.parallelFor(std::ssize(arcs_), 3, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const double value = reduced(arcs_[i]);
      const double noise =
          kWideNoise / 4 * (std::abs(arcs_[i].cost) + std::abs(potentials_[arcs_[i].from].high));
      reduced_[i] = value * static_cast<int>(std::abs(value) > noise);
    }
  });
  for (size_t i = 0; i < arcs_.size(); ++i) {
    if (-reduced_[i] > worst && -reduced_[i] > allowed.at(arcs_[i].cost) / 2) worst = -reduced_[i];
  }
  if (worst == 0) return false;
  // No tree path can then overflow.
  const int bits = 62 - basis_.unitBits() - static_cast<int>(std::bit_width(masses_.size()));
  const double units = std::ldexp(1 / (kReach * worst), bits);
  threshold_ = -static_cast<int64_t>(std::max(std::min(kNoiseUnits, worst * units / 2),
                                              std::min(allowed.floor / 4, worst / 2) * units));
  const int64_t unit = int64_t{1} << basis_.unitBits();
  threshold_ *= unit;
  rounded_.resize(arcs_.size());
  roundedCosts_.resize(arcs_.size());
  size_t count = 0;
  for (size_t i = 0; i < arcs_.size(); ++i) {
    // What lies below -worst is within its own arc's allowance.
    const double value = reduced_[i] < -worst ? 0 : std::min(reduced_[i], kReach * worst);
    rounded_[count] = {arcs_[i].from, arcs_[i].to, static_cast<int64_t>(value * units) * unit};
    roundedCosts_[count] = arcs_[i].cost;
    count += static_cast<size_t>(value < kReach * worst);
  }
  roundedCount_ = count;
  basis_.zeroPrices();
  return true;
}

// Block search: takes the most violated arc of the next block that has one.
template <class Prices>
void Simplex::pivotToOptimum(const Prices prices) {
  const size_t count = roundedCount_;
  // A Tour's pivots are cheaper beside its prices, so they deserve less search.
  const double effort = std::is_pointer_v<Prices> ? 0.3 : 0.1;
  const auto block = static_cast<size_t>(10 + effort * std::sqrt(count));
  const RoundedArc* arcs = rounded_.data();
  size_t begin = 0;
  for (size_t clean = 0; clean < count;) {
    context_.checkCancelled();
    const size_t end = std::min(count, begin + block);
    int64_t least = threshold_;
    size_t best = count;
    for (size_t i = begin; i < end; ++i) {
      const int64_t value =
          arcs[i].cost + static_cast<int64_t>(prices[arcs[i].from] - prices[arcs[i].to]);
      best = value < least ? i : best;
      least = std::min(least, value);
    }
    clean = best == count ? clean + (end - begin) : 0;
    begin = end == count ? 0 : end;
    if (best == count) continue;
    basis_.pivot({arcs[best].from, arcs[best].to, roundedCosts_[best]}, least);
    if (++pivots_ % kPivotsBetweenReports == 0) reportProgress();
  }
}

// Most solves take four to ten pivots a node, and the later ones take longer.
void Simplex::reportProgress() const {
  const double ratio = static_cast<double>(pivots_) / (4.0 * static_cast<double>(masses_.size()));
  context_.reportProgress(1 - 1 / (1 + ratio * ratio * ratio));
}

// Nodes under the root keep their potentials, and tree arcs fix the others.
void Simplex::followTree() {
  const int root = basis_.root();
  double largest = 0;
  for (const int node : basis_.preorder()) {
    const int parent = basis_.parent(node);
    if (parent == root) continue;
    potentials_[node] = Wide{basis_.cost(node)} - potentials_[parent];
    largest = std::max(largest, std::abs(potentials_[parent].high));
  }
  noise_ = kWideNoise * largest;
}

void Simplex::summarise() {
  summary_ = {};
  for (int node = 0; node < basis_.root(); ++node) {
    summary_.stranded |=
        basis_.parent(node) == basis_.root() && !totals_.isDust(basis_.flow(node), masses_[node]);
  }
  std::vector<std::pair<double, int>> used;
  double total = 0;
  forEachFlow([&](const Arc& arc, Mass mass) {
    if (arc.cost <= 0) return;
    used.emplace_back(arc.cost, arc.from);
    total += arc.cost * toDouble(mass);
    summary_.largestCost = std::max(summary_.largestCost, arc.cost);
  });
  if (used.empty()) return;
  const auto median = used.begin() + static_cast<ptrdiff_t>((used.size() - 1) / 2);
  std::nth_element(used.begin(), median, used.end());
  summary_.meanCost = total / toDouble(totals_.moved);
  summary_.medianCost = median->first;

  // A common shift changes nothing, and screens are sharpest where potentials are near 0.
  const Wide shift = potentials_[median->second];
  for (int node = 0; node < basis_.root(); ++node) shiftPotential(node, shift);
}

void Simplex::raisePenalty(double step) {
  const int root = basis_.root();
  bool inDemand = false;
  for (const int node : basis_.preorder()) {
    if (basis_.parent(node) == root) inDemand = !basis_.pointsUp(node);
    if (inDemand) shiftPotential(node, {step});
  }
  followTree();
}

}  // namespace barrow
