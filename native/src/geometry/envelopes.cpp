#include "geometry/envelopes.h"

#include <Eigen/Cholesky>
#include <array>

namespace barrow {
namespace {

// Far above the rounding of the few operations in a bound, as a share of its terms' sizes.
constexpr double kRounding = 0x1p-46;
constexpr size_t kFittedPoints = 32;

using Vector = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, Boxes::kMostAxes + 1>;
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, Boxes::kMostAxes + 1,
                             Boxes::kMostAxes + 1>;

}  // namespace

Envelopes::Envelopes(const Context& context, const Ground& ground, const Boxes& targets,
                     std::span<const Wide> potentials)
    : ground_(ground),
      targets_(targets),
      dimension_(targets.dimension()),
      planes_(targets.levels()) {
  for (int level = 1; level < targets.levels(); ++level) {
    planes_[level].resize(size_t{1} * targets.count(level) * (dimension_ + 1));
    context.parallelFor(targets.count(level), 1000.0 + (kPanel << level) * dimension_,
                        [&](int64_t begin, int64_t end) {
                          for (auto box = static_cast<int>(begin); box < end; ++box) {
                            fit(level, box, potentials);
                          }
                        });
  }
}

// Least squares on a few points choose the slope. Any slope is right, since the height then rises
// until the plane is above every point.
void Envelopes::fit(int level, int box, std::span<const Wide> potentials) {
  const size_t first = (size_t{kPanel} << level) * box;
  const size_t end = std::min(potentials.size(), first + (size_t{kPanel} << level));
  const Boxes::Interval* sides = targets_.sidesOf(level, box);
  const auto offsetOf = [&](size_t place, int axis) {
    return targets_.coordinate(place, axis) - sides[axis].middle();
  };
  Matrix products = Matrix::Zero(dimension_ + 1, dimension_ + 1);
  Vector moments = Vector::Zero(dimension_ + 1);
  Vector terms = Vector::Ones(dimension_ + 1);
  for (size_t place = first; place < end; place += ceilDiv(end - first, kFittedPoints)) {
    if (potentials[place].high == -HUGE_VAL) continue;
    for (int axis = 0; axis < dimension_; ++axis) terms[axis + 1] = offsetOf(place, axis);
    for (int row = 0; row <= dimension_; ++row) {
      moments[row] += terms[row] * potentials[place].high;
      for (int column = 0; column <= row; ++column)
        products(row, column) += terms[row] * terms[column];
    }
  }
  products.diagonal() *= 1 + 1e-10;
  Vector plane = products.ldlt().solve(moments);
  if (!plane.allFinite()) plane.setZero();
  double height = -HUGE_VAL;
  for (size_t place = first; place < end; ++place) {
    const double potential = potentials[place].high;
    if (potential == -HUGE_VAL) continue;
    double rest = potential + kRounding * std::abs(potential);
    for (int axis = 0; axis < dimension_; ++axis) rest -= plane[axis + 1] * offsetOf(place, axis);
    height = std::max(height, rest);
  }
  plane[0] = height;
  std::ranges::copy(plane, &planes_[level][size_t{1} * box * (dimension_ + 1)]);
}

// The cost is at least its tangent at the boxes' centres, which parts the queries from the targets.
double Envelopes::leastExcess(const Boxes& queries, int panel, const double* allowances, int level,
                              int box) const {
  const Boxes::Interval* own = queries.sidesOf(0, panel);
  const Boxes::Interval* other = targets_.sidesOf(level, box);
  const double* plane = &planes_[level][size_t{1} * box * (dimension_ + 1)];
  if (plane[0] == -HUGE_VAL) return HUGE_VAL;
  const double inverseScale = 1 / ground_.scale;
  std::array<double, Boxes::kMostAxes> gaps{};
  double squares = 0;
  for (int axis = 0; axis < dimension_; ++axis) {
    gaps[axis] = (other[axis].middle() - own[axis].middle()) * inverseScale;
    squares += gaps[axis] * gaps[axis];
  }
  const double cost = ground_.costOfFold(squares);
  const double steepness = ground_.order * cost / squares * inverseScale;
  std::array<double, kPanel> greatest{};
  for (int line = 0; line < kPanel; ++line) greatest[line] = allowances[line];
  double bound = cost - plane[0];
  double size = cost + std::abs(plane[0]);
  for (int axis = 0; axis < dimension_; ++axis) {
    const double slope = steepness * gaps[axis];
    const double middle = own[axis].middle();
    const double* points = queries.panelAxis(panel, axis);
    for (int line = 0; line < kPanel; ++line) greatest[line] += slope * (points[line] - middle);
    const double reach = other[axis].reach();
    bound -= std::abs(slope - plane[axis + 1]) * reach;
    size += std::abs(slope) * (reach + own[axis].reach()) + std::abs(plane[axis + 1]) * reach;
  }
  // Saturated costs are not convex, and tiny ones have lost their digits.
  if (!(size < kCostCeiling / 2 && cost > 1e-200 && squares > 1e-200)) return -HUGE_VAL;
  for (int width = kPanel / 2; width > 0; width /= 2) {
    for (int line = 0; line < width; ++line) {
      greatest[line] = std::max(greatest[line], greatest[line + width]);
    }
  }
  return bound - greatest[0] - kRounding * ground_.order * (size + std::abs(greatest[0]));
}

}  // namespace barrow
