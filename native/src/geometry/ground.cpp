#include "geometry/ground.h"

#include <numbers>

#include "runtime/error.h"

namespace barrow {
namespace {

constexpr double kCosineRadius = std::numbers::sqrt2 / 2;

// The norm of a vector given by coordinate(axis), safe from overflow in its squares.
template <class Coordinate>
double normOf(Fold fold, int dimension, const Coordinate& coordinate) {
  double largest = 0;
  double absolute = 0;
  double squares = 0;
  for (int axis = 0; axis < dimension; ++axis) {
    const double size = std::abs(coordinate(axis));
    largest = std::max(largest, size);
    absolute += size;
    squares += size * size;
  }
  if (fold == kAbsoluteDifferences) return absolute;
  if (fold == kLargestDifference || largest == 0 || std::isinf(largest)) return largest;
  if (largest > 1e-100 && largest < 1e100) return std::sqrt(squares);
  squares = 0;
  for (int axis = 0; axis < dimension; ++axis) squares += std::pow(coordinate(axis) / largest, 2);
  return largest * std::sqrt(squares);
}

bool needsCopy(const Sides<Sample>& samples, int side, Metric metric) {
  return metric == kCosine || (samples[side].isFloat && !samples[1 - side].isFloat);
}

}  // namespace

Ground Ground::of(const Measure& measure) {
  // Past this order the distance changes by less than 1e-10, and costs are all rounding error.
  const double order = std::min(measure.order, 1e12);
  if (measure.metric == kManhattan) return {kAbsoluteDifferences, order};
  if (measure.metric == kChebyshev) return {kLargestDifference, order};
  return {kSquaredDifferences, measure.metric == kCosine ? 2 * order : order};
}

double Ground::length(const Sides<Sample>& samples, int first, int second) const {
  return normOf(fold, samples[0].dimension, [&](int axis) {
    return samples[0].coordinate(first, axis) - samples[1].coordinate(second, axis);
  });
}

double Ground::unscale(double cost) const {
  if (cost == 0) return 0;
  const double unit = std::pow(scale, order);
  if (std::isnormal(unit)) return cost * unit;
  const double root = std::pow(scale, order / 2);
  return cost * root * root;
}

NormedPair::NormedPair(const Sides<Sample>& samples, Metric metric) : samples_(samples) {
  for (int side = 0; side < 2; ++side) {
    if (!needsCopy(samples, side, metric)) continue;
    const Sample& given = samples[side];
    std::vector<double>& copy = copies_[side];
    given.visit([&](const auto* points) { copy.assign(points, points + given.coordinates()); });
    samples_[side].points = copy.data();
    samples_[side].isFloat = false;
    if (metric != kCosine) continue;
    for (int row = 0; row < given.rows; ++row) {
      double* point = copy.data() + static_cast<size_t>(row) * given.dimension;
      const auto at = [point](int axis) { return point[axis]; };
      const double largest = normOf(kLargestDifference, given.dimension, at);
      if (largest == 0) {
        fail(kInvalidInput, "the row at index ", row, " of the ", side == 0 ? "first" : "second",
             " sample is all zeros, so it has no cosine distance");
      }
      for (int axis = 0; axis < given.dimension; ++axis) point[axis] /= largest;
      const double norm = normOf(kSquaredDifferences, given.dimension, at);
      for (int axis = 0; axis < given.dimension; ++axis) point[axis] *= kCosineRadius / norm;
      norms_[side].push_back(norm * largest);
    }
  }
}

double NormedPair::bytes(const Sides<Sample>& samples, Metric metric) {
  double total = 0;
  for (int side = 0; side < 2; ++side) {
    if (!needsCopy(samples, side, metric)) continue;
    total += 8.0 * samples[side].rows * (samples[side].dimension + 2);
  }
  return total;
}

void NormedPair::addGivenGradient(int side, std::span<const double> normed,
                                  double* gradient) const {
  if (norms_[side].empty()) {
    for (size_t i = 0; i < normed.size(); ++i) gradient[i] += normed[i];
    return;
  }
  const auto dimension = static_cast<size_t>(samples_[side].dimension);
  for (size_t row = 0; row < norms_[side].size(); ++row) {
    const size_t begin = row * dimension;
    double radial = 0;
    for (size_t i = begin; i < begin + dimension; ++i) radial += normed[i] * copies_[side][i];
    radial /= kCosineRadius * kCosineRadius;
    for (size_t i = begin; i < begin + dimension; ++i) {
      gradient[i] += (normed[i] - radial * copies_[side][i]) * kCosineRadius / norms_[side][row];
    }
  }
}

void addPairGradient(const Ground& ground, const Sides<Sample>& samples, Sides<int> rows,
                     double mass, Sides<double*> gradients) {
  const double length = ground.length(samples, rows[0], rows[1]);
  if (length == 0) return;
  const int dimension = samples[0].dimension;
  const auto difference = [&](int axis) {
    return samples[0].coordinate(rows[0], axis) - samples[1].coordinate(rows[1], axis);
  };
  double slope = mass * ground.order * std::pow(length, ground.order - 1);
  if (ground.fold == kLargestDifference) {
    int ties = 0;
    for (int axis = 0; axis < dimension; ++axis) ties += std::abs(difference(axis)) == length;
    slope /= ties;
  }
  for (int axis = 0; axis < dimension; ++axis) {
    const double gap = difference(axis);
    if (gap == 0 || (ground.fold == kLargestDifference && std::abs(gap) < length)) continue;
    const double part =
        ground.fold == kSquaredDifferences ? slope * (gap / length) : std::copysign(slope, gap);
    gradients[0][static_cast<size_t>(rows[0]) * dimension + axis] += part;
    gradients[1][static_cast<size_t>(rows[1]) * dimension + axis] -= part;
  }
}

}  // namespace barrow
