#include "exact/assignment.h"

#include <algorithm>
#include <numeric>

#include "exact/kernels.h"

namespace barrow {
namespace {

constexpr int kLargestSize = 640;
// Trimming and low dimension make the paths long, so the sparse solver takes over sooner.
constexpr int kLargestHardSize = 448;

class Assignment {
 public:
  explicit Assignment(int size)
      : size_(size),
        stride_(roundUp(size, kPanel)),
        storage_(static_cast<size_t>(stride_) * (stride_ + 4)),
        potentials_(line(stride_)),
        searched_(line(stride_ + 1)),
        distances_(line(stride_ + 2)),
        ranks_(line(stride_ + 3)),
        rowOf_(size, -1),
        columnOf_(size, -1) {}

  double* line(ptrdiff_t row) const { return storage_.data() + row * stride_; }
  int stride() const { return stride_; }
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

// Dummy rows and columns take the trimmed ones for free, and never each other.
void fillCosts(const Context& context, const Costs& costs, Sides<int> sizes, int size,
               const Assignment& assignment) {
  const std::vector<int> rows = rowsUpTo(std::max(sizes[0], sizes[1]));
  const std::span<const int> all = rows;
  const auto screen = costs.doubleScreen(context, {all.first(sizes[0]), all.first(sizes[1])});
  const double nanosEach = 2 * nanosPerPair(costs.workPerPair()) * kPanel * sizes[1];
  context.parallelFor(panelsFor(sizes[0]), nanosEach, [&](int64_t begin, int64_t end) {
    for (auto panel = static_cast<int>(begin); panel < end; ++panel) {
      context.checkCancelled();
      screen->tile(0, panel, 0, panelsFor(sizes[1]), assignment.line(ptrdiff_t{panel} * kPanel),
                   assignment.stride());
    }
  });
  for (int row = 0; row < size; ++row) {
    double* line = assignment.line(row);
    if (row >= sizes[0]) std::fill_n(line, sizes[1], 0);
    std::fill(line + sizes[1], line + assignment.stride(), row < sizes[0] ? 0 : kCostCeiling);
  }
}

// Rounding errs in proportion to the potentials, and must be lost in the typical cost.
bool isCertain(const Solution& solution) {
  double largest = 0;
  for (const auto& side : solution.potentials) {
    for (const double potential : side) largest = std::max(largest, std::abs(potential));
  }
  size_t positive = 0;
  size_t small = 0;
  for (const Flow& flow : solution.plan) {
    positive += flow.cost > 0;
    small += flow.cost > 0 && flow.cost < 1e-4 * largest;
  }
  return 2 * small <= positive;
}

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
  if (!memory.tryGrow(8.0 * (size + 36) * (size + 36))) return {};

  Assignment assignment(size);
  fillCosts(context, costs, sizes, size, assignment);
  assignment.solve();

  Solution solution = Solution::empty(masses);
  solution.plan.reserve(matched);
  double total = 0;
  for (int row = 0; row < sizes[0]; ++row) {
    const int column = assignment.columnOf(row);
    if (column >= sizes[1]) continue;
    solution.plan.push_back({unit, {row, column}, costs.cost(row, column)});
    total += solution.plan.back().cost;
  }
  if (std::ssize(solution.plan) != matched) return {};
  if (total == 0) return solution;
  double magnitude = 0;
  for (int side = 0; side < 2; ++side) {
    for (int row = 0; row < sizes[side]; ++row) {
      solution.potentials[side][row] =
          side == 0 ? assignment.rowPotential(row) : assignment.columnPotential(row);
      magnitude = std::max(magnitude, std::abs(solution.potentials[side][row]));
    }
  }
  solution.dualSlack = 0x1p-48 * magnitude * matched / total;
  if (!isCertain(solution) || solution.dualSlack > 1e-10) return {};
  return solution;
}

}  // namespace barrow
