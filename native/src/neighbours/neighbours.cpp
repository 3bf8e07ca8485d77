// The flat API of distances to neighbours.
#include "barrow/neighbours.h"

#include <numeric>

#include "exact/dense.h"
#include "exact/kernels.h"
#include "exact/level.h"
#include "line/sorting.h"

namespace barrow {
namespace {

// Finds, for each row of a panel, the target of some rank in cost.
class Ranker {
 public:
  Ranker(const Screen<double>& screen, int targets, int block, int rank)
      : screen_(screen),
        targets_(targets),
        stride_(roundUp(block, kPanel)),
        rank_(rank),
        tile_(size_t{kPanel} * stride_) {}

  std::array<int, kPanel> search(int panel) {
    std::array<int, kPanel> found{};
    std::array<double, kPanel> least{};
    least.fill(HUGE_VAL);
    for (int first = 0; first < targets_; first += stride_) {
      const int size = std::min(stride_, targets_ - first);
      screen_.tile(0, panel, first / kPanel, panelsFor(size), tile_.data(), stride_);
      for (int row = 0; row < kPanel; ++row) {
        double* line = &tile_[static_cast<size_t>(row) * stride_];
        std::fill(line + size, line + stride_, HUGE_VAL);
        const int place = rank_ == 0 ? leastAtMost_(line, stride_, least[row]) : ranked(line);
        if (place >= size) continue;
        least[row] = line[place];
        found[row] = first + place;
      }
    }
    return found;
  }

 private:
  int ranked(const double* line) {
    scratch_.assign(line, line + targets_);
    // A vectorised sort is faster than a scalar selection.
    sortValues(scratch_);
    return static_cast<int>(std::find(line, line + targets_, scratch_[rank_]) - line);
  }

  decltype(PricingKernels<double>::leastAtMost) leastAtMost_ = pricingKernels<double>().leastAtMost;
  const Screen<double>& screen_;
  int targets_;
  int stride_;
  int rank_;
  Buffer<double> tile_;
  std::vector<double> scratch_;
};

}  // namespace

int findNearestLengths(int64_t cpu, int64_t control, const int64_t* samples, double* lengths,
                       char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sides<Sample> given = Sample::pairAt(samples);
    const Reservation memory(context,
                             NormedPair::bytes(given, kEuclidean) +
                                 rowsOf(given) * (160 + Pricer::bytesPerPoint(given[0].dimension)));
    const NormedPair normed(given, kEuclidean);
    const auto costs = pointCosts(normed.samples(), {kSquaredDifferences, 2});
    costs->rescale(firstScale(*costs, given));
    const Masses masses = exactMasses(given, {});
    const auto orderings = orderingsOf(context, normed.samples());
    const Sides<Groups> groups = {Groups::ofRepeats(orderings[0], masses.capacities[0]),
                                  Groups::ofRepeats(orderings[1], masses.capacities[1])};
    const Selection rows = {groups[0].support().rows, groups[1].support().rows};
    const std::vector<Wide> zeros(std::max(rows[0].size(), rows[1].size()));
    bool floatsSuffice = true;
    Pricer pricer(context, *costs, rows, floatsSuffice);
    for (int side = 0; side < 2; ++side) {
      std::vector<double> nearest;
      for (const Candidate& found : pricer.search({side, {zeros, zeros}})) {
        const Sides<int> ends = {rows[side][nearest.size()], rows[1 - side][found.target]};
        nearest.push_back(costs->length(ends[side], ends[1 - side]));
      }
      const std::vector<double> byRow = groups[side].spread(nearest);
      lengths = std::copy(byRow.begin(), byRow.end(), lengths);
    }
  });
}

int findRankedLengths(int64_t cpu, int64_t control, const int64_t* samples, int rank,
                      double* lengths, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sides<Sample> given = Sample::pairAt(samples);
    const Reservation memory(context, NormedPair::bytes(given, kEuclidean) +
                                          rowsOf(given) * 8 * (given[0].dimension + 4));
    const NormedPair normed(given, kEuclidean);
    const auto costs = pointCosts(normed.samples(), {kSquaredDifferences, 2});
    costs->rescale(firstScale(*costs, given));
    const int targets = given[1].rows;
    const std::vector<int> rows = rowsUpTo(std::max(given[0].rows, targets));
    const std::span<const int> all = rows;
    const auto screen =
        costs->doubleScreen(context, {all.first(given[0].rows), all.first(targets)});
    const double nanosEach = (1 + nanosPerPair(costs->workPerPair())) * kPanel * targets;
    // The nearest can be found a block at a time, so that the tile stays in the cache.
    const int block = rank == 0 ? std::min(targets, 16 * kPanel) : targets;
    context.parallelFor(panelsFor(given[0].rows), nanosEach, [&](int64_t begin, int64_t end) {
      Ranker ranker(*screen, targets, block, rank);
      for (auto panel = static_cast<int>(begin); panel < end; ++panel) {
        context.checkCancelled();
        const std::array<int, kPanel> found = ranker.search(panel);
        for (int row = panel * kPanel; row < std::min((panel + 1) * kPanel, given[0].rows); ++row) {
          lengths[row] = costs->length(row, found[row % kPanel]);
        }
      }
    });
  });
}

}  // namespace barrow
