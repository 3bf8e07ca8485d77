#include "exact/pricing.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>
#include <optional>

#include "exact/kernels.h"
#include "geometry/envelopes.h"

namespace barrow {
namespace {

// A finite T at or above value + rest, where rest is within the last digits of `size`.
template <class T>
T roundedUp(double value, double size) {
  using Limits = std::numeric_limits<T>;
  const double above = value + 4 * Limits::epsilon() * std::min(size, 1e300) + Limits::min();
  return static_cast<T>(std::clamp<double>(above, Limits::lowest() / 4, Limits::max() / 4));
}

// One search over all queries.
template <class T>
class Sweep {
  static constexpr int kWideLevel = 3;
  // Fewer have too few boxes to repay the fitting of planes.
  static constexpr size_t kLeastTiltedTargets = 3000;
  static constexpr int kStride = kPanel << kWideLevel;
  static constexpr T kNever = std::numeric_limits<T>::infinity();

 public:
  Sweep(const Context& context, const Costs& costs, Selection selection, const Screen<T>& screen,
        const Search& search)
      : context_(context),
        costs_(costs),
        screen_(screen),
        search_(search),
        queries_(selection[search.side]),
        targets_(selection[1 - search.side]),
        own_(search.potentials[search.side]),
        others_(search.potentials[1 - search.side]),
        panels_(panelsFor(targets_.size())),
        leafLevel_(screen.boxes(0) != nullptr ? 1 : kWideLevel),
        screened_(size_t{kPanel} * panels_),
        found_(queries_.size() * search.perQuery, {-1, 0, search.keyBelow}) {
    std::fill_n(screened_.data(), size_t{kPanel} * panels_, -kNever);
    for (size_t target = 0; target < targets_.size(); ++target) {
      const double potential = others_[target].high;
      if (potential != -HUGE_VAL) screened_[target] = roundedUp<T>(potential, std::abs(potential));
      // Past the range of T nothing can be ruled out.
      if (potential > std::numeric_limits<T>::max() / 8) screened_[target] = kNever;
    }
    if (screen.boxes(0) == nullptr) return;
    findHighestPotentials();
    const auto potentials = others_.first(targets_.size());
    const auto differs = [&](Wide potential) { return potential.high != potentials[0].high; };
    if (Envelopes::serves(costs.ground()) && targets_.size() >= kLeastTiltedTargets &&
        std::ranges::any_of(potentials, differs)) {
      envelopes_.emplace(context, costs.ground(), *screen.boxes(1 - search.side), potentials);
    }
  }

  std::vector<Candidate> run() {
    const double nanosEach =
        kPanel * (300 + nanosPerPair(costs_.workPerPair()) * static_cast<double>(targets_.size()));
    const int panels = panelsFor(queries_.size());
    const Context step = context_.step(search_.progress[0], search_.progress[1]);
    std::atomic<int> done = 0;
    context_.parallelFor(panels, nanosEach, [&](int64_t begin, int64_t end) {
      Block block;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      for (block.panel = static_cast<int>(begin); block.panel < end; ++block.panel) {
        price(block);
        step.reportProgress(1.0 * ++done / panels);
      }
      pairs_ += block.pairs;
      misses_ += block.misses;
    });
    return std::move(found_);
  }

  // An exact cost takes some thirty times as long as a screened one.
  bool missedTooOften() const {
    return misses_ > pairs_ / 32 + 8 * static_cast<int64_t>(queries_.size());
  }

 private:
  // The state of one panel of queries.
  struct Block {
    alignas(64) std::array<T, kPanel * kStride> tile;
    std::array<T, kPanel> thresholds;
    // The thresholds as the boxes last read them, and how often they have.
    std::array<double, kPanel> allowances;
    double highestAllowance;
    int64_t version = 0;
    // Whether some query still takes any target, and whether a threshold has changed since.
    bool isOpen;
    bool hasFound;
    int panel;
    int64_t pairs = 0;
    int64_t misses = 0;
  };

  void findHighestPotentials() {
    std::span<const T> below(screened_.data(), size_t{kPanel} * panels_);
    for (size_t group = kPanel; below.size() > 1; group = 2) {
      std::vector<T> level(ceilDiv(below.size(), group), -kNever);
      for (size_t i = 0; i < below.size(); ++i) {
        level[i / group] = std::max(level[i / group], below[i]);
      }
      below = highest_.emplace_back(std::move(level));
    }
  }

  void price(Block& block) {
    for (size_t line = 0; line < kPanel; ++line) {
      const size_t query = size_t{kPanel} * block.panel + line;
      block.thresholds[line] = query < queries_.size() ? thresholdFor(query) : -kNever;
    }
    if (screen_.boxes(0) != nullptr) {
      readThresholds(block);
      descend(block, static_cast<int>(highest_.size()) - 1, 0);
      return;
    }
    for (int first = 0; first < panels_; first += 1 << leafLevel_) priceTile(block, first);
  }

  T thresholdFor(size_t query) const {
    const double key = found_[(query + 1) * search_.perQuery - 1].key;
    const double potential = own_[query].high;
    if (potential + key > std::numeric_limits<T>::max() / 8) return std::numeric_limits<T>::max();
    return roundedUp<T>(potential + key, std::abs(potential) + std::abs(key));
  }

  // How far a box's pairs are, at least, above the thresholds. While a query has none yet, this
  // only ranks the boxes.
  double excessOf(const Block& block, int level, int box) const {
    const std::vector<T>& highest = highest_[level];
    if (box >= std::ssize(highest) || highest[box] == -kNever) return HUGE_VAL;
    const Boxes& queries = *screen_.boxes(search_.side);
    const double flat = queries.leastCost(costs_.ground(), block.panel,
                                          *screen_.boxes(1 - search_.side), level, box) -
                        highest[box] - block.highestAllowance;
    if (!envelopes_ || (flat > 0 && !block.isOpen)) return flat;
    return std::max(
        flat, envelopes_->leastExcess(queries, block.panel, block.allowances.data(), level, box));
  }

  void readThresholds(Block& block) const {
    const T highest = *std::max_element(block.thresholds.begin(), block.thresholds.end());
    block.isOpen = highest == std::numeric_limits<T>::max();
    block.highestAllowance = block.isOpen ? 0 : highest;
    for (int line = 0; line < kPanel; ++line) {
      block.allowances[line] = block.isOpen ? 0 : block.thresholds[line];
    }
    block.hasFound = false;
    ++block.version;
  }

  // The more promising half goes first, which tightens the thresholds for the other.
  void descend(Block& block, int level, int box) {
    if (level <= leafLevel_) {
      priceTile(block, box << level);
      if (block.hasFound) readThresholds(block);
      return;
    }
    std::array excesses = {excessOf(block, level - 1, 2 * box),
                           excessOf(block, level - 1, 2 * box + 1)};
    const int64_t version = block.version;
    const bool wasOpen = block.isOpen;
    const int better = excesses[1] < excesses[0] ? 1 : 0;
    for (const int half : {better, 1 - better}) {
      double& excess = excesses[half];
      if (block.version != version && (excess <= 0 || wasOpen))
        excess = excessOf(block, level - 1, 2 * box + half);
      if (excess <= 0 || (block.isOpen && excess < HUGE_VAL))
        descend(block, level - 1, 2 * box + half);
    }
  }

  void priceTile(Block& block, int firstPanel) {
    context_.checkCancelled();
    const int panels = std::min(1 << leafLevel_, panels_ - firstPanel);
    const int count = panels * kPanel;
    const int firstTarget = firstPanel * kPanel;
    screen_.tile(search_.side, block.panel, firstPanel, panels, block.tile.data(), count);
    block.pairs += int64_t{kPanel} * count;
    uint32_t flags = kernels_.subtractAndFlag(block.tile.data(), count, count,
                                              &screened_[firstTarget], block.thresholds.data());
    for (; flags != 0; flags &= flags - 1) {
      const int line = std::countr_zero(flags);
      if (size_t{kPanel} * block.panel + line >= queries_.size()) break;
      priceLine(block, line, firstTarget, count);
    }
  }

  // Taking the least values first spares most exact costs. If more remain, they are ties.
  void priceLine(Block& block, int line, int firstTarget, int count) {
    T* values = block.tile.data() + static_cast<ptrdiff_t>(line) * count;
    const T& threshold = block.thresholds[line];
    for (int taken = 0; taken <= search_.perQuery; ++taken) {
      const int place = kernels_.leastAtMost(values, count, threshold);
      if (place == count) return;
      values[place] = kNever;
      offer(block, line, firstTarget + place);
    }
    for (int place = 0; (place = kernels_.nextAtMost(values, place, count, threshold)) < count;) {
      offer(block, line, firstTarget + place++);
    }
  }

  void offer(Block& block, int line, int target) {
    const int query = block.panel * kPanel + line;
    const Sides<int> rows = search_.side == 0 ? Sides<int>{queries_[query], targets_[target]}
                                              : Sides<int>{targets_[target], queries_[query]};
    const double cost = costs_.cost(rows[0], rows[1]);
    const double key = search_.keyOf(cost, query, target, rows);
    Candidate* best = &found_[static_cast<size_t>(query) * search_.perQuery];
    int place = search_.perQuery - 1;
    if (!(key < best[place].key)) {
      ++block.misses;
      return;
    }
    for (; place > 0 && key < best[place - 1].key; --place) best[place] = best[place - 1];
    best[place] = {target, cost, key};
    block.thresholds[line] = thresholdFor(query);
    block.hasFound = true;
  }

  const PricingKernels<T>& kernels_ = pricingKernels<T>();
  const Context& context_;
  const Costs& costs_;
  const Screen<T>& screen_;
  const Search& search_;
  std::span<const int> queries_;
  std::span<const int> targets_;
  std::span<const Wide> own_;
  std::span<const Wide> others_;
  int panels_;
  int leafLevel_;
  // The targets' potentials rounded up, and their maxima over the screen's boxes.
  Buffer<T> screened_;
  std::vector<std::vector<T>> highest_;
  std::optional<Envelopes> envelopes_;
  std::vector<Candidate> found_;
  std::atomic<int64_t> pairs_ = 0;
  std::atomic<int64_t> misses_ = 0;
};

}  // namespace

Pricer::Pricer(const Context& context, const Costs& costs, Selection selection, bool& floatsSuffice)
    : context_(context), costs_(costs), selection_(selection), floatsSuffice_(floatsSuffice) {}

void Pricer::storeIfWorthwhile(Reservation& memory, bool searchesOften) {
  const int leastWork = searchesOften ? 17 : 48;
  constexpr double kMostBytes = 512 << 20;
  const Sides<int> sizes = {static_cast<int>(selection_[0].size()),
                            static_cast<int>(selection_[1].size())};
  const double bytes = 4.0 * kPanel * kPanel * panelsFor(sizes[0]) * panelsFor(sizes[1]);
  if (!floatsSuffice_ || costs_.workPerPair() < leastWork || bytes > kMostBytes) return;
  if (!memory.tryGrow(bytes)) return;
  floats_ = storedScreen(context_, *costs_.floatScreen(context_, selection_), sizes,
                         costs_.workPerPair());
  stored_ = true;
}

std::vector<Candidate> Pricer::search(const Search& search) {
  if (floatsSuffice_) {
    if (!floats_) floats_ = costs_.floatScreen(context_, selection_);
    Sweep<float> sweep(context_, costs_, selection_, *floats_, search);
    std::vector<Candidate> found = sweep.run();
    floatsSuffice_ = !sweep.missedTooOften();
    return found;
  }
  floats_.reset();
  if (!doubles_) doubles_ = costs_.doubleScreen(context_, selection_);
  return Sweep<double>(context_, costs_, selection_, *doubles_, search).run();
}

}  // namespace barrow
