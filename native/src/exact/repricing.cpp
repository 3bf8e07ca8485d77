#include "exact/repricing.h"

#include <algorithm>

namespace barrow {
namespace {

// Beyond this share of the pairs, a search of all is better, since it renews the margins.
constexpr double kMostShare = 0.6;
constexpr size_t kLeastTargets = 500;

inline void keepBest(std::span<Candidate> best, const Candidate& candidate) {
  if (!(candidate.key < best.back().key)) return;
  if (std::ranges::find(best, candidate.target, &Candidate::target) != best.end()) return;
  const auto place = std::ranges::upper_bound(best, candidate.key, {}, &Candidate::key);
  std::shift_right(place, best.end(), 1);
  *place = candidate;
}

}  // namespace

// With few queries, the known pairs would give most targets no arc.
bool Repricer::isWorthwhile() const {
  return !pricer_.isStored() && pricer_.costs().workPerPair() > Boxes::kMostAxes &&
         selection_[1].size() > kLeastTargets && selection_[1].size() <= 2 * selection_[0].size();
}

std::vector<Candidate> Repricer::searchAfresh(const Search& search) {
  if (!isWorthwhile()) return pricer_.search(search);
  if (search.side == 0) {
    // More known pairs give wider margins, which repay their exact costs as searches get dearer.
    const double work = 1.0 * selection_[1].size() * pricer_.costs().workPerPair();
    Search wider = search;
    wider.perQuery = static_cast<int>(std::clamp<double>(std::sqrt(work) / 40, 16, kMostKnown));
    wider.keyBelow = HUGE_VAL;
    known_ = {};
    known_ = pricer_.search(wider);
    for (int side = 0; side < 2; ++side) {
      potentials_[side].assign(search.potentials[side].begin(), search.potentials[side].end());
    }
    tolerance_ = search.tolerance;
  }
  return searchKnown(search);
}

std::vector<Candidate> Repricer::searchKnown(const Search& search) const {
  const size_t perQuery = search.perQuery;
  const size_t knownEach = known_.size() / selection_[0].size();
  std::vector<Candidate> found(selection_[search.side].size() * perQuery, {-1, 0, search.keyBelow});
  const auto offer = [&](int64_t begin, int64_t end) {
    for (auto first = static_cast<int>(begin); first < end; ++first) {
      for (const Candidate& known : std::span(&known_[first * knownEach], knownEach)) {
        if (known.target < 0) continue;
        const Sides<int> ends = {first, known.target};
        const int query = ends[search.side];
        const int target = ends[1 - search.side];
        const double key = search.keyOf(known.cost, query, target,
                                        {selection_[0][ends[0]], selection_[1][ends[1]]});
        keepBest({&found[query * perQuery], perQuery}, {target, known.cost, key});
      }
    }
  };
  // From the second side, any two of the first's points may offer to one query.
  if (search.side == 0) {
    pricer_.context().parallelFor(std::ssize(selection_[0]), 15.0 * knownEach, offer);
  } else {
    offer(0, std::ssize(selection_[0]));
  }
  return found;
}

// Every pair that may be violated, and is not known, has one of its points in these lists.
Sides<std::vector<int>> Repricer::doubtfulPlaces(const Search& search) const {
  // A target's number is its rise. A query's is the rise of a target that its margin allows.
  Sides<std::vector<double>> numbers;
  const auto riseOf = [&](int side, size_t place) {
    return (search.potentials[side][place] - potentials_[side][place]).high;
  };
  double largest = 0;
  for (size_t target = 0; target < selection_[1].size(); ++target) {
    numbers[1].push_back(riseOf(1, target));
    largest =
        std::max(largest, std::abs(numbers[1].back()) + std::abs(potentials_[1][target].high));
  }
  const size_t perQuery = known_.size() / selection_[0].size();
  for (size_t query = 0; query < selection_[0].size(); ++query) {
    const double margin = known_[(query + 1) * perQuery - 1].key;
    const double rise = riseOf(0, query);
    // Keys hold up to two tolerances, and a third covers the rounding here.
    const double size =
        largest + std::abs(margin) + std::abs(rise) + std::abs(potentials_[0][query].high);
    numbers[0].push_back(margin - rise - 3 * tolerance_.at(size));
  }

  Sides<std::vector<double>> sorted = numbers;
  for (std::vector<double>& side : sorted) std::ranges::sort(side);
  double limit = 0;
  double leastShare = HUGE_VAL;
  for (size_t target = 0, queries = 0; target < sorted[1].size(); ++target) {
    while (queries < sorted[0].size() && sorted[0][queries] < sorted[1][target]) ++queries;
    const double share = 1.0 * queries / sorted[0].size() - 1.0 * target / sorted[1].size();
    if (share < leastShare) limit = sorted[1][target];
    leastShare = std::min(leastShare, share);
  }
  Sides<std::vector<int>> places;
  for (int side = 0; side < 2; ++side) {
    for (int place = 0; place < std::ssize(numbers[side]); ++place) {
      const double number = numbers[side][place];
      if (side == 0 ? number < limit : number > limit) places[side].push_back(place);
    }
  }
  return places;
}

void Repricer::searchAmong(const Sides<std::vector<int>>& places, Search search,
                           std::vector<Candidate>& found) const {
  if (places[0].empty() || places[1].empty()) return;
  Sides<std::vector<int>> rows;
  Sides<std::vector<Wide>> potentials;
  for (int side = 0; side < 2; ++side) {
    for (const int place : places[side]) {
      rows[side].push_back(selection_[side][place]);
      potentials[side].push_back(search.potentials[side][place]);
    }
    search.potentials[side] = potentials[side];
  }
  const std::vector<Candidate> part = pricer_.among({rows[0], rows[1]}).search(search);
  const size_t perQuery = search.perQuery;
  for (size_t i = 0; i < part.size(); ++i) {
    if (part[i].target < 0) continue;
    keepBest({&found[places[0][i / perQuery] * perQuery], perQuery},
             {places[1][part[i].target], part[i].cost, part[i].key});
  }
}

std::vector<Candidate> Repricer::search(const Search& search) {
  if (known_.empty() || search.side == 1) return searchAfresh(search);
  const Sides<int> sizes = {static_cast<int>(selection_[0].size()),
                            static_cast<int>(selection_[1].size())};
  const Sides<std::vector<int>> doubtful = doubtfulPlaces(search);
  const double share = 1.0 * doubtful[0].size() / sizes[0] + 1.0 * doubtful[1].size() / sizes[1];
  if (share > kMostShare) return searchAfresh(search);

  std::vector<Candidate> found = searchKnown(search);
  searchAmong({doubtful[0], rowsUpTo(sizes[1])}, search, found);
  searchAmong({rowsUpTo(sizes[0]), doubtful[1]}, search, found);
  return found;
}

}  // namespace barrow
