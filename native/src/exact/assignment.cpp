#include "exact/assignment.h"

#include <algorithm>
#include <numeric>

#include "exact/cost_table.h"
#include "exact/kernels.h"

namespace barrow {
namespace {

constexpr int kLargestSize = 640;
// Trimming and low dimension make the paths long, so the sparse solver takes over sooner.
constexpr int kLargestHardSize = 448;

class Assignment {
 public:
  Assignment(const CostTable& table, int size)
      : table_(table),
        size_(size),
        stride_(table.width()),
        storage_(size_t{4} * stride_),
        potentials_(storage_.data()),
        searched_(potentials_ + stride_),
        distances_(searched_ + stride_),
        ranks_(distances_ + stride_),
        rowOf_(size, -1),
        columnOf_(size, -1) {}

  int columnOf(int row) const { return columnOf_[row]; }
  double columnPotential(int column) const { return potentials_[column]; }
  double rowPotential(int row) const {
    return line(row)[columnOf_[row]] - potentials_[columnOf_[row]];
  }

  void solve() {
    reduceColumns();
    for (int row = 0; row < size_; ++row) {
      if (columnOf_[row] < 0) augment(row);
    }
  }

 private:
  struct Visit {
    int row;
    double offset;
    // The column that was nearest after this row, and its distance.
    int column;
    double distance;
  };

  const double* line(int row) const { return table_.row(row); }

  void reduceColumns() {
    std::copy_n(line(0), size_, potentials_);
    for (int row = 1; row < size_; ++row) {
      const double* costs = line(row);
      for (int j = 0; j < size_; ++j) potentials_[j] = std::min(potentials_[j], costs[j]);
    }
    std::fill(potentials_ + size_, potentials_ + stride_, -HUGE_VAL);
    std::iota(ranks_, ranks_ + stride_, 0);
  }

  void augment(int freeRow) {
    std::copy_n(potentials_, stride_, searched_);
    std::fill_n(distances_, stride_, HUGE_VAL);
    visits_.clear();
    double offset = 0;
    for (int row = freeRow;;) {
      const auto [column, distance] =
          relax_(line(row), searched_, ranks_, offset, stride_, distances_);
      visits_.push_back({row, offset, column, distance});
      row = rowOf_[column];
      if (row < 0) break;
      offset = distance - (line(row)[column] - potentials_[column]);
    }
    ranks_[visits_.back().column] += stride_;
    flipPath();
    for (const Visit& visit : visits_) {
      potentials_[visit.column] += visit.distance - visits_.back().distance;
    }
  }

  // The search keeps no predecessors. Repeating its arithmetic finds the few that are needed.
  void flipPath() {
    for (auto end = std::ssize(visits_); end > 0;) {
      const Visit& reached = visits_[end - 1];
      const double potential = potentials_[reached.column];
      const auto from = std::find_if(visits_.begin(), visits_.begin() + end - 1, [&](auto& visit) {
        return (line(visit.row)[reached.column] - potential) + visit.offset <= reached.distance;
      });
      rowOf_[reached.column] = from->row;
      columnOf_[from->row] = reached.column;
      end = from - visits_.begin();
    }
  }

  RelaxKernel relax_ = relaxKernel();
  const CostTable& table_;
  int size_;
  int stride_;
  Buffer<double> storage_;
  double* potentials_;
  double* searched_;
  double* distances_;
  double* ranks_;
  std::vector<int> rowOf_;
  std::vector<int> columnOf_;
  std::vector<Visit> visits_;
};

}  // namespace

std::optional<Solution> solveAssignment(const Context& context, const Costs& costs,
                                        const Masses& masses, Reservation& memory) {
  const Sides<int> sizes = {static_cast<int>(masses.capacities[0].size()),
                            static_cast<int>(masses.capacities[1].size())};
  if (std::max(sizes[0], sizes[1]) > kLargestSize) return {};
  const Mass unit = masses.capacities[0][0];
  for (const auto& side : masses.capacities) {
    if (std::count(side.begin(), side.end(), unit) != std::ssize(side)) return {};
  }
  if (masses.totals.moved % unit != 0) return {};
  const auto matched = static_cast<int>(masses.totals.moved / unit);
  const int size = sizes[0] + sizes[1] - matched;
  if (size > kLargestHardSize && (size > matched || costs.workPerPair() < 6)) return {};
  if (!memory.tryGrow(CostTable::bytes({size, size}))) return {};

  const Sides<std::vector<int>> rows = {rowsUpTo(sizes[0]), rowsUpTo(sizes[1])};
  const CostTable table(context, costs, {rows[0], rows[1]}, {size, size});
  Assignment assignment(table, size);
  assignment.solve();

  Solution solution = Solution::empty(masses);
  solution.plan.reserve(matched);
  for (int row = 0; row < sizes[0]; ++row) {
    const int column = assignment.columnOf(row);
    if (column >= sizes[1]) continue;
    solution.plan.push_back({unit, {row, column}, costs.cost(row, column)});
  }
  if (std::ssize(solution.plan) != matched) return {};
  for (int side = 0; side < 2; ++side) {
    for (int row = 0; row < sizes[side]; ++row) {
      solution.potentials[side][row] =
          side == 0 ? assignment.rowPotential(row) : assignment.columnPotential(row);
    }
  }
  if (!certify(solution, masses.totals)) return {};
  return solution;
}

}  // namespace barrow
