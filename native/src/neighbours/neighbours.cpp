// The flat API of distances to neighbours.
#include "barrow/neighbours.h"

#include <numeric>

#include "exact/dense.h"
#include "exact/level.h"

namespace barrow {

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
    std::vector<int> rows(std::max(given[0].rows, targets));
    std::iota(rows.begin(), rows.end(), 0);
    const std::span<const int> all = rows;
    const auto screen =
        costs->doubleScreen(context, {all.first(given[0].rows), all.first(targets)});
    const ptrdiff_t stride = roundUp(targets, kPanel);
    const double nanosEach = (5 + nanosPerPair(costs->workPerPair())) * kPanel * targets;
    context.parallelFor(panelsFor(given[0].rows), nanosEach, [&](int64_t begin, int64_t end) {
      const Buffer<double> tile(kPanel * stride);
      std::vector<double> ranked;
      for (auto panel = static_cast<int>(begin); panel < end; ++panel) {
        context.checkCancelled();
        screen->tile(0, panel, 0, panelsFor(targets), tile.data(), stride);
        for (int row = panel * kPanel; row < std::min((panel + 1) * kPanel, given[0].rows); ++row) {
          const double* line = &tile[row % kPanel * stride];
          ranked.assign(line, line + targets);
          std::nth_element(ranked.begin(), ranked.begin() + rank, ranked.end());
          const auto target = std::find(line, line + targets - 1, ranked[rank]) - line;
          lengths[row] = costs->length(row, static_cast<int>(target));
        }
      }
    });
  });
}

}  // namespace barrow
