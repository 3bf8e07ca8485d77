#include <numeric>

#include "geometry/costs.h"
#include "problems.h"
#include "runtime/simd.h"

namespace barrow::test {
namespace {

using Screens = EachSimd;
INSTANTIATE_TEST_SUITE_P(Simd, Screens, testing::ValuesIn(availableSimd()));

// Returns the largest shortfall of a bound, as a share of its cost plus 1.
template <class T>
double expectLowerBounds(const Costs& costs, const Screen<T>& screen, Sides<int> sizes) {
  double shortfall = 0;
  for (int side = 0; side < 2; ++side) {
    const int panels = panelsFor(sizes[1 - side]);
    const ptrdiff_t stride = ptrdiff_t{panels} * kPanel;
    const Buffer<T> tile(kPanel * stride);
    for (int query = 0; query < sizes[side]; ++query) {
      if (query % kPanel == 0) screen.tile(side, query / kPanel, 0, panels, tile.data(), stride);
      for (int target = 0; target < sizes[1 - side]; ++target) {
        const double cost = side == 0 ? costs.cost(query, target) : costs.cost(target, query);
        const double bound = tile[query % kPanel * stride + target];
        if (!(bound <= cost + 1e-38)) ADD_FAILURE() << bound << " > " << cost;
        shortfall = std::max(shortfall, (cost - bound) / (cost + 1));
      }
    }
  }
  return shortfall;
}

TEST_P(Screens, BoundEveryCostFromBelow) {
  const CpuHandle cpu;
  const Context context(cpu.get(), 0);
  std::vector<int> rows(70);
  std::iota(rows.begin(), rows.end(), 0);
  for (int seed = 0; seed < trials(150) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const TestProblem problem = randomProblem(seed, 70);
    const NormedPair normed(Sample::pairAt(problem.sampleFields().data()), problem.measure.metric);
    const auto costs = pointCosts(normed.samples(), Ground::of(problem.measure));
    costs->rescale(std::array{1.0, 0.37, 1e-30, 1e25}[seed % 4]);
    const Sides<int> sizes = {problem.clouds[0].rows(), problem.clouds[1].rows()};
    const std::span<const int> all = rows;
    const Selection selection = {all.first(sizes[0]), all.first(sizes[1])};
    const auto floats = costs->floatScreen(context, selection);
    expectLowerBounds(*costs, *floats, sizes);
    expectLowerBounds(*costs, *storedScreen(context, *floats, sizes, 1), sizes);
    EXPECT_LT(expectLowerBounds(*costs, *costs->doubleScreen(context, selection), sizes), 1e-10);
  }
}

}  // namespace
}  // namespace barrow::test
