#include "sliced/projection.h"

#include <algorithm>
#include <numeric>

#include "geometry/costs.h"
#include "geometry/panels.h"

namespace barrow {
namespace {

// The tile kernel takes four directions at a time, and whole panels of rows.
constexpr int kDirectionStep = 4;

ptrdiff_t strideFor(const Sample& sample) { return roundUp(sample.rows, 1024) + kPanel; }

}  // namespace

Projections::Projections(const Sample& sample, std::span<const double> centre, int mostDirections)
    : sample_(sample),
      centre_(centre),
      stride_(strideFor(sample)),
      values_(stride_ * roundUp(mostDirections, kDirectionStep)) {}

double Projections::bytes(const Sample& sample, int mostDirections) {
  return 8.0 * static_cast<double>(strideFor(sample)) * roundUp(mostDirections, kDirectionStep);
}

void Projections::project(const Context& context, const double* directions, int count) {
  const int dimension = sample_.dimension;

  // The kernel negates its products, and the directions' factor undoes that.
  const Panels<double> packed(context,
                              {.points = directions, .rows = count, .dimension = dimension},
                              {.multiplier = -1, .limit = 2});
  const Packing packing{{centre_.begin(), centre_.end()}, 1, 1e307 / dimension};
  const int rowsAtOnce = roundUp(1 + 2048 / dimension, kPanel);
  const auto tile = geometryKernels<double>().tile[kNegatedProducts];
  const double nanosEach = (1 + 0.06 * count) * rowsAtOnce * dimension;
  context.parallelFor(
      ceilDiv(sample_.rows, rowsAtOnce), nanosEach, [&](int64_t begin, int64_t end) {
        std::vector<int> rows;
        for (auto first = static_cast<int>(begin) * rowsAtOnce;
             first < std::min<int64_t>(sample_.rows, end * rowsAtOnce); first += rowsAtOnce) {
          context.checkCancelled();
          rows.resize(std::min(rowsAtOnce, sample_.rows - first));
          std::iota(rows.begin(), rows.end(), first);
          const Panels<double> points(context, sample_, rows, packing);
          for (int direction = 0; direction < count; direction += kPanel) {
            tile(packed.panel(direction / kPanel), std::min(kPanel, count - direction),
                 points.panel(0), panelsFor(rows.size()), dimension, line(direction).data() + first,
                 stride_);
          }
        }
      });
}

void Projections::copyColumns(const Context& context, int first, int count) {
  context.parallelFor(sample_.rows, count, [&](int64_t begin, int64_t end) {
    for (auto row = static_cast<int>(begin); row < end; ++row) {
      for (int i = 0; i < count; ++i) line(i)[row] = sample_.coordinate(row, first + i);
    }
  });
}

}  // namespace barrow
