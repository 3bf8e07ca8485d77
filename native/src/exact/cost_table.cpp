#include "exact/cost_table.h"

#include <algorithm>

#include "exact/kernels.h"

namespace barrow {

CostTable::CostTable(const Context& context, const Costs& costs, Selection selection,
                     Sides<int> shape)
    : points_{static_cast<int>(selection[0].size()), static_cast<int>(selection[1].size())},
      width_(roundUp(shape[1], kColumnStep)),
      stride_(roundUp(shape[1], kPanel)),
      storage_(stride_ * roundUp(shape[0], kPanel)) {
  const auto screen = costs.doubleScreen(context, selection);
  const double nanosEach = 2 * nanosPerPair(costs.workPerPair()) * kPanel * points_[1];
  context.parallelFor(panelsFor(points_[0]), nanosEach, [&](int64_t begin, int64_t end) {
    for (auto panel = static_cast<int>(begin); panel < end; ++panel) {
      context.checkCancelled();
      screen->tile(0, panel, 0, panelsFor(points_[1]), &storage_[stride_ * panel * kPanel],
                   stride_);
    }
  });
  for (int index = 0; index < shape[0]; ++index) {
    double* line = &storage_[index * stride_];
    if (index >= points_[0]) std::fill_n(line, points_[1], 0);
    std::fill(line + points_[1], line + stride_, index < points_[0] ? 0 : kCostCeiling);
  }
}

double CostTable::largest() const {
  // By columns, so that the loop is vectorised.
  std::vector<double> columns(points_[1]);
  for (int index = 0; index < points_[0]; ++index) {
    const double* costs = row(index);
    for (int j = 0; j < points_[1]; ++j) columns[j] = std::max(columns[j], costs[j]);
  }
  return std::ranges::max(columns);
}

// Rounding errs in proportion to the potentials, and must be lost in the typical cost.
bool certify(Solution& solution, const Totals& totals) {
  const double cost = solution.cost(totals);
  double largest = 0;
  for (auto& side : solution.potentials) {
    if (cost == 0) std::ranges::fill(side, 0);
    for (const double potential : side) largest = std::max(largest, std::abs(potential));
  }
  if (cost == 0) return true;
  size_t positive = 0;
  size_t small = 0;
  for (const Flow& flow : solution.plan) {
    positive += flow.cost > 0;
    small += flow.cost > 0 && flow.cost < 1e-4 * largest;
  }
  solution.dualSlack = 0x1p-48 * largest * toDouble(totals.moved) / toDouble(totals.one) / cost;
  return 2 * small <= positive && solution.dualSlack <= 1e-10;
}

}  // namespace barrow
