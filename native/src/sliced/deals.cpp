// The flat API of slices under many deals of the same rows. Each slice is sorted once for all.
#include <algorithm>
#include <array>

#include "barrow/sliced.h"
#include "geometry/panels.h"
#include "line/solver.h"
#include "line/sorting.h"
#include "sliced/kernels.h"
#include "sliced/projection.h"

namespace barrow {
namespace {

// Writes the values whose bit is set from `out` on, and the others from `out + values.size()` on.
Sides<size_t> split(std::span<const double> values, std::span<const uint8_t> bytes, int bit,
                    double* out) {
  size_t first = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    // Writing to both halves avoids a branch that would be mispredicted half the time.
    out[first] = out[values.size() + i - first] = values[i];
    first += (bytes[i] >> bit) & 1U;
  }
  return {first, values.size() - first};
}

class Deals {
 public:
  Deals(const Context& context, const Sample& pool, double order, int count, const uint8_t* bits)
      : context_(context),
        pool_(pool),
        order_(order),
        count_(count),
        bits_(bits),
        totals_(roundUp(count, 8)) {
    for (int row = 0; row < pool.rows; ++row) total_ += pool.weight(row);
    totals_ = sweep(rowsUpTo(pool.rows), std::vector<double>(pool.rows)).weights;
    for (double& each : totals_) each /= total_;
  }

  void score(std::span<double> line, double* distances) const {
    std::vector<int> rows(line.size());
    sortWithRows(line, rows);
    if (order_ != 1) {
      context_.parallelFor(ceilDiv(count_, 8), 24.0 * pool_.rows, [&](int64_t begin, int64_t end) {
        solveEach(rows, line, 8 * begin, std::min<int64_t>(count_, 8 * end), distances);
      });
      return;
    }
    const std::vector<double> areas = sweep(rows, line).areas;
    for (int deal = 0; deal < count_; ++deal) {
      distances[deal] = areas[deal] / (totals_[deal] * (total_ - totals_[deal]));
    }
  }

 private:
  // Other orders have no formula in the areas, but each half of a sorted pool is sorted too.
  void solveEach(std::span<const int> rows, std::span<const double> values, int64_t begin,
                 int64_t end, double* distances) const {
    const size_t size = rows.size();
    const bool isWeighted = pool_.weights != nullptr;
    std::vector<double> weights(isWeighted ? size : 0);
    for (size_t i = 0; i < weights.size(); ++i) weights[i] = pool_.weights[rows[i]];
    std::vector<uint8_t> bytes(size);
    std::vector<double> halves(2 * size);
    std::vector<double> halfWeights(2 * weights.size());
    for (auto deal = static_cast<int>(begin); deal < end; ++deal) {
      context_.checkCancelled();
      for (size_t i = 0; deal % 8 == 0 && i < size; ++i)
        bytes[i] = bits_[rows[i] * (totals_.size() / 8) + deal / 8];
      const Sides<size_t> sizes = split(values, bytes, deal % 8, halves.data());
      split(weights, bytes, deal % 8, halfWeights.data());
      Sides<Sample> samples;
      Sides<SortedValues> sorted;
      for (int side = 0; side < 2; ++side) {
        samples[side] = {.weights = isWeighted ? &halfWeights[side * size] : nullptr,
                         .rows = static_cast<int>(sizes[side])};
        sorted[side].values = {&halves[side * size], sizes[side]};
      }
      distances[deal] =
          LineSolver(samples, {kEuclidean, order_, {}}).value(context_, sorted).distance;
    }
  }

  struct Sums {
    std::vector<double> weights;
    std::vector<double> areas;
  };

  Sums sweep(std::span<const int> rows, std::span<const double> values) const {
    constexpr int kStretch = 128;
    std::array<double, kStretch> weights{};
    std::array<double, kStretch> shares{};
    std::array<double, kStretch> gaps{};

    const size_t bytes = totals_.size() / 8;
    std::vector<uint8_t> gathered(kStretch * bytes);
    Sums sums{std::vector<double>(totals_.size()), std::vector<double>(totals_.size())};
    double sofar = 0;
    for (int first = 0; first < pool_.rows; first += kStretch) {
      context_.checkCancelled();
      const int size = std::min(kStretch, pool_.rows - first);
      for (int i = 0; i < size; ++i) {
        const int row = rows[first + i];
        // Multiplying here, instead of dividing the other term, keeps equal weights exact.
        weights[i] = pool_.weight(row) * total_;
        sofar += pool_.weight(row);
        shares[i] = sofar;
        gaps[i] = values[std::min(first + i + 1, pool_.rows - 1)] - values[first + i];
        // Copying lets the cache misses of a large pool overlap.

        std::copy_n(bits_ + row * bytes, bytes, &gathered[i * bytes]);
      }
      addAreas({size, weights.data(), shares.data(), gaps.data(), gathered.data()},
               static_cast<int>(totals_.size()), totals_.data(), sums.weights.data(),
               sums.areas.data());
    }
    return sums;
  }

  const Context& context_;
  Sample pool_;
  double order_;
  int count_;
  const uint8_t* bits_;
  double total_ = 0;
  // The first sample's weight in each deal.
  std::vector<double> totals_;
};

}  // namespace

int scoreDeals(int64_t cpu, int64_t control, const int64_t* pool, double order, int directionCount,
               const double* directions, int dealCount, int64_t deals, double* distances,
               char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sample rows = Sample::at(pool);
    const int group = std::min(directionCount, roundUp(context.threads(), 8));
    const Reservation memory(context,
                             Projections::bytes(rows, group) +
                                 (order == 1 ? 16.0 : 120.0) * rows.rows * context.threads());
    const std::vector<double> centre = centreOf(rows);
    Projections projections(rows, centre, group);
    const Deals dealt(context, rows, order, dealCount, pointerAt<const uint8_t>(deals));
    for (int first = 0; first < directionCount; first += group) {
      const int size = std::min(group, directionCount - first);
      projections.project(context, directions + ptrdiff_t{first} * rows.dimension, size);
      context.parallelFor(size, (20 + (order == 1 ? 0.2 : 3) * dealCount) * rows.rows,
                          [&](int64_t from, int64_t to) {
                            for (int64_t i = from; i < to; ++i) {
                              dealt.score(projections.line(static_cast<int>(i)),
                                          distances + (first + i) * dealCount);
                            }
                          });
      context.reportProgress(1.0 * (first + size) / directionCount);
    }
  });
}

}  // namespace barrow
