// The difference of two distributions, centred and in units of σ.
#pragma once

#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "barrow/smooth.h"
#include "geometry/kernels.h"
#include "geometry/sample.h"
#include "runtime/context.h"
#include "smooth/gaussian.h"

namespace barrow {

// Points with signed weights, and perhaps a mixture with a weight of -1.
struct SignedMeasure {
  int dimension = 1;
  int size = 0;
  Buffer<double> points;
  Buffer<double> weights;
  std::vector<Gaussian> mixture;

  SignedMeasure(int pointDimension, int room)
      : dimension(pointDimension), points(size_t{1} * room * pointDimension), weights(room) {}

  // The first sample counts positive.
  static SignedMeasure of(const Context& context, const Sides<Sample>& samples,
                          const double* options, const double* mixtureFields);

  double* point(int index) const { return points.data() + static_cast<size_t>(index) * dimension; }
  Sample asSample() const {
    return {.points = points.data(), .rows = size, .dimension = dimension};
  }

  double mixtureWeight() const { return mixture.empty() ? 0 : -1; }

  // Merges equal points, and leaves out those whose weights cancel.
  SignedMeasure cancelled() const;

  // Along orthonormal directions. A mixture can be projected on only one.
  SignedMeasure projected(std::span<const double> directions) const;
};

// A subspace of at most three dimensions that holds the points but for rounding.
struct Span {
  std::vector<double> directions;
  // What projecting on it may change a norm by.
  double loss = 0;

  static std::optional<Span> of(const SignedMeasure& measure);
};

// Writes the gradient at a point of the smoothed function that attains, or nearly attains, a norm.
using Slope = std::function<void(const double* point, double* gradient)>;

struct Bracket {
  double value = 0;
  double lower = 0;
  double upper = HUGE_VAL;
  SmoothMethod method = kSmoothByBounds;
  Slope slope;
  // The unit vector between the means of the two parts, or zeros. quickBounds finds it.
  std::vector<double> shiftDirection;
};

inline double dot(const double* a, const double* b, int size) {
  return std::inner_product(a, a + size, b, 0.0);
}

inline double distanceBetween(const double* a, const double* b, int size) {
  return std::sqrt(geometryKernels<double>().pair[kSquaredDifferences](a, b, size, 1));
}

}  // namespace barrow
