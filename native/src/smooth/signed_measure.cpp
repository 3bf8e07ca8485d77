#include "smooth/signed_measure.h"

#include <algorithm>

#include "geometry/ordering.h"
#include "geometry/panels.h"
#include "runtime/wide.h"

namespace barrow {

SignedMeasure SignedMeasure::of(const Context& context, const Sides<Sample>& samples,
                                const double* options, const double* mixtureFields) {
  // Squares and sums of such coordinates stay finite.
  constexpr double kLargestCoordinate = 1e140;
  const double sigma = options[kSmoothSigma];
  const int dimension = samples[0].dimension;
  const std::vector<double> centre = centreOf(samples[0]);
  SignedMeasure measure(dimension, samples[0].rows + samples[1].rows);
  measure.size = samples[0].rows + samples[1].rows;
  const auto requireInRange = [&](double largest) {
    if (largest <= kLargestCoordinate) return;
    fail(kInvalidInput, "the data span more than 1e140 times sigma, which is ", sigma);
  };
  context.parallelFor(2, 1.0 * measure.size * dimension, [&](int64_t begin, int64_t end) {
    for (int64_t side = begin; side < end; ++side) {
      const Sample& sample = samples[side];
      const int first = side == 0 ? 0 : samples[0].rows;
      const long double total =
          sample.weights == nullptr
              ? sample.rows
              : std::accumulate(sample.weights, sample.weights + sample.rows, 0.0L);
      const long double unit =
          (side == 0 ? 1 : -1) / std::max(total, std::numeric_limits<long double>::min());
      const auto uniform = static_cast<double>(unit);
      double largest = 0;
      for (int row = 0; row < sample.rows; ++row) {
        measure.weights[first + row] =
            sample.weights == nullptr ? uniform : static_cast<double>(unit * sample.weights[row]);
        double* point = measure.point(first + row);
        for (int axis = 0; axis < dimension; ++axis) {
          point[axis] = (sample.coordinate(row, axis) - centre[axis]) / sigma;
          largest = greater(largest, std::abs(point[axis]));
        }
      }
      requireInRange(largest);
    }
  });
  for (int k = 0; k < static_cast<int>(options[kSmoothComponents]); ++k) {
    const Gaussian& added =
        measure.mixture.emplace_back(Gaussian::read(mixtureFields, centre, sigma));
    requireInRange(
        std::sqrt(added.totalVariance() + dot(added.mean.data(), added.mean.data(), dimension)));
    mixtureFields += 1 + dimension + static_cast<size_t>(dimension) * dimension;
  }
  return measure;
}

SignedMeasure SignedMeasure::cancelled() const {
  SignedMeasure left(dimension, size);
  left.mixture = mixture;
  const Repeats repeats = findRepeats(asSample());
  for (const int first : repeats.firstRows) {
    Wide net;
    double gross = 0;
    for (int row = first; row >= 0; row = repeats.nextCopy[row]) {
      net = net + Wide{weights[row]};
      gross += std::abs(weights[row]);
    }
    if (std::abs(net.high) <= 0x1p-51 * gross) continue;
    std::copy_n(point(first), dimension, left.point(left.size));
    left.weights[left.size++] = net.high;
  }
  return left;
}

SignedMeasure SignedMeasure::projected(std::span<const double> directions) const {
  SignedMeasure image(static_cast<int>(directions.size()) / dimension, size);
  image.size = size;
  std::copy_n(weights.data(), size, image.weights.data());
  for (int row = 0; row < size; ++row) {
    for (int k = 0; k < image.dimension; ++k) {
      image.point(row)[k] = dot(point(row), &directions[k * dimension], dimension);
    }
  }
  for (const Gaussian& each : mixture) {
    image.mixture.push_back({each.weight,
                             {dot(each.mean.data(), directions.data(), dimension)},
                             {1},
                             {each.varianceAlong(directions.data())}});
  }
  return image;
}

// Each direction leads to the point that lies furthest from the span so far.
std::optional<Span> Span::of(const SignedMeasure& measure) {
  if (!measure.mixture.empty()) return {};
  const int dimension = measure.dimension;
  Span span;
  std::vector<double> rest(dimension);
  const auto restOf = [&](int row) {
    std::transform(measure.point(row), measure.point(row) + dimension, measure.point(0),
                   rest.begin(), std::minus());
    const double length = std::sqrt(dot(rest.data(), rest.data(), dimension));
    for (size_t begin = 0; begin < span.directions.size(); begin += dimension) {
      const double part = dot(rest.data(), &span.directions[begin], dimension);
      for (int axis = 0; axis < dimension; ++axis)
        rest[axis] -= part * span.directions[begin + axis];
    }
    return std::pair{std::sqrt(dot(rest.data(), rest.data(), dimension)), length};
  };
  for (int rank = 0; rank < std::min(dimension, 4); ++rank) {
    int furthest = 0;
    double most = 0;
    double extent = 0;
    span.loss = 0;
    for (int row = 0; row < measure.size; ++row) {
      const auto [off, length] = restOf(row);
      span.loss += std::abs(measure.weights[row]) * off;
      extent = std::max(extent, length);
      if (off > most) std::tie(most, furthest) = std::pair{off, row};
    }
    // Data that went through text or floats lie about this far off their subspace.
    if (rank > 0 && most <= 1e-6 * std::min(extent, 1.0) + 1e-14 * extent) return span;
    if (most == 0) return {};
    restOf(furthest);
    for (const double value : rest) span.directions.push_back(value / most);
  }
  return {};
}

}  // namespace barrow
