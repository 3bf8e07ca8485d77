#include "exact/dense_simplex.h"

#include <algorithm>
#include <bit>

#include "exact/basis.h"
#include "exact/cost_table.h"
#include "exact/kernels.h"

namespace barrow {
namespace {

// Beyond these, it is faster to pivot on a few arcs of each point, from a coarser level's start.
constexpr double kMostPairs = 80000;
constexpr int kMostPoints = 1200;
// A typical pair costs about 1, and has to keep enough digits as a whole number.
constexpr double kLargestRounded = 0x1p24;
constexpr int64_t kNever = int64_t{1} << 62;

// Nodes are the table's rows, and then its columns with their padding.
class DenseSimplex {
 public:
  // Demands are negative supplies.
  DenseSimplex(const CostTable& table, Sides<int> shape, std::vector<Mass> supplies)
      : table_(table),
        shape_(shape),
        width_(table.width()),
        rounded_(static_cast<size_t>(shape[0]) * width_) {
    supplies.resize(shape[0] + width_);
    basis_.reset(supplies, {});
    roundCosts();
  }

  // Block search: takes the most violated pair of the next rows that have one.
  void optimise(const Context& context) {
    const PriceRowsKernel priceRows = priceRowsKernel();
    const auto block = static_cast<int>(std::ceil(6 * std::sqrt(1.0 * shape_[0] / width_)));
    const uint64_t* prices = basis_.smallTreePrices();
    for (int begin = 0, clean = 0; clean < shape_[0];) {
      context.checkCancelled();
      const int count = std::min(block, shape_[0] - begin);
      const PricedPair best = priceRows(&rounded_[static_cast<size_t>(begin) * width_], width_,
                                        std::span(prices + begin, count), prices + shape_[0]);
      clean = best.reducedCost < 0 ? 0 : clean + count;
      if (best.reducedCost < 0) {
        const int row = begin + best.row;
        basis_.pivot({row, shape_[0] + best.column, table_.row(row)[best.column]},
                     best.reducedCost);
      }
      begin = begin + count == shape_[0] ? 0 : begin + count;
    }
  }

  // The tree sets the rows' potentials. Each column then gets the highest that they allow, so that
  // the potentials are feasible whatever the rounding did.
  std::vector<double> potentials() {
    std::vector<double> result(basis_.root());
    for (const int node : basis_.preorder()) {
      const int parent = basis_.parent(node);
      if (parent != basis_.root()) result[node] = basis_.cost(node) - result[parent];
    }
    const std::span columns(&result[shape_[0]], shape_[1]);
    std::ranges::fill(columns, HUGE_VAL);
    for (int row = 0; row < shape_[0]; ++row) {
      const double* costs = table_.row(row);
      const double own = result[row];
      for (int j = 0; j < shape_[1]; ++j) columns[j] = std::min(columns[j], costs[j] - own);
    }
    return result;
  }

  const Basis& basis() const { return basis_; }

 private:
  // Demand on an artificial arc costs more than any pair, so none stays there.
  void roundCosts() {
    const double largest = std::clamp(table_.largest(), 1 / kLargestRounded, kLargestRounded);
    // No tree path can then overflow.
    const int bits = std::min(51, 60 - static_cast<int>(std::bit_width(1U * basis_.root())));
    const double units = std::ldexp(1 / largest, bits);
    // Unlike a cast, rounding by this sum is vectorised.
    constexpr double kWhole = 0x1p52;
    const int64_t offset = std::bit_cast<int64_t>(kWhole) + (int64_t{1} << bits) + 2;
    for (int row = 0; row < shape_[0]; ++row) {
      const double* costs = table_.row(row);
      int64_t* line = &rounded_[static_cast<size_t>(row) * width_];
      for (int j = 0; j < shape_[1]; ++j) {
        line[j] = std::bit_cast<int64_t>(std::min(costs[j], largest) * units + kWhole) - offset;
      }
      std::fill(line + shape_[1], line + width_, kNever);
    }
  }

  const CostTable& table_;
  Sides<int> shape_;
  int width_;
  Buffer<int64_t> rounded_;
  Basis basis_;
};

}  // namespace

std::optional<Solution> solveDenseSimplex(const Context& context, const Costs& costs,
                                          Sides<const Support*> supports, const Totals& totals,
                                          Reservation& memory) {
  const Selection rows = {supports[0]->rows, supports[1]->rows};
  const Sides<int> points = {static_cast<int>(rows[0].size()), static_cast<int>(rows[1].size())};
  if (1.0 * points[0] * points[1] > kMostPairs || points[0] + points[1] > kMostPoints) return {};
  Sides<int> shape = points;
  std::vector<Mass> supplies;
  for (int side = 0; side < 2; ++side) {
    const int sign = side == 0 ? 1 : -1;
    for (const Mass mass : supports[side]->masses) supplies.push_back(sign * mass);
    if (totals.unmoved(1 - side) == 0) continue;
    supplies.push_back(sign * totals.unmoved(1 - side));
    ++shape[side];
  }
  if (!memory.tryGrow(2 * CostTable::bytes(shape))) return {};

  const CostTable table(context, costs, rows, shape);
  DenseSimplex simplex(table, shape, std::move(supplies));
  simplex.optimise(context);
  const std::vector<double> potentials = simplex.potentials();
  Solution solution;
  solution.potentials[0].assign(potentials.data(), &potentials[points[0]]);
  solution.potentials[1].assign(&potentials[shape[0]], &potentials[shape[0]] + points[1]);
  solution.plan.reserve(potentials.size());
  double gap = 0;
  double total = 0;
  simplex.basis().forEachFlow([&](const Arc& arc, Mass mass) {
    gap += toDouble(mass) * (arc.cost - potentials[arc.from] - potentials[arc.to]);
    const Sides<int> ends = {arc.from, arc.to - shape[0]};
    if (ends[0] == points[0] || ends[1] == points[1]) return;
    if (totals.isDust(mass, std::min(supports[0]->masses[ends[0]], supports[1]->masses[ends[1]])))
      return;
    solution.plan.push_back({mass, ends, costs.cost(rows[0][ends[0]], rows[1][ends[1]])});
    total += toDouble(mass) * solution.plan.back().cost;
  });
  if ((total > 0 && gap > 1e-13 * total) || !certify(solution, totals)) return {};
  return solution;
}

}  // namespace barrow
