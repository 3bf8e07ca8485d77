#include "smooth/cones.h"

#include <algorithm>
#include <memory>

#include "sinkhorn/kernels.h"
#include "smooth/draws.h"
#include "smooth/lattice.h"

namespace barrow {

Cones::Cones(int dimension, int count, double sign, double softness)
    : dimension_(dimension),
      count_(count),
      sign_(sign),
      softness_(softness),
      parameters_((dimension + size_t{1}) * count) {}

Cones Cones::attaining(const SignedTransport& transport, const SignedMeasure& points) {
  const size_t count = transport.sinks.size();
  Cones cones(points.dimension, static_cast<int>(count), 1, 1e-6);
  for (size_t tip = 0; tip < count; ++tip) {
    for (int axis = 0; axis < points.dimension; ++axis) {
      cones.parameters_[axis * count + tip] = points.point(transport.sinks[tip])[axis];
    }
    cones.parameters_[points.dimension * count + tip] = transport.potentials[tip];
  }
  return cones;
}

Cones::Scratch::Scratch(const Cones& cones)
    : lengths(cones.count_), shares(roundUp(cones.count_, kLineStep)) {}

double Cones::value(const double* point, Scratch& scratch) const {
  double* __restrict lengths = scratch.lengths.data();
  double* __restrict shares = scratch.shares.data();
  const double* tips = parameters_.data();
  std::fill_n(lengths, count_, 1e-200);
  for (int axis = 0; axis < dimension_; ++axis, tips += count_) {
    const double own = point[axis];
    for (int k = 0; k < count_; ++k) lengths[k] += (own - tips[k]) * (own - tips[k]);
  }
  for (int k = 0; k < count_; ++k) shares[k] = (lengths[k] = std::sqrt(lengths[k])) - tips[k];
  const double least = *std::min_element(shares, shares + count_);
  const double sharpness = 1 / softness_;
  for (int k = 0; k < count_; ++k) shares[k] = greater((least - shares[k]) * sharpness, -200.0);
  sinkhornKernels<double>().exp(shares, count_);
  const double total = std::accumulate(shares, shares + count_, 0.0);
  // From here on a share is per unit of length.
  for (int k = 0; k < count_; ++k) shares[k] *= sign_ / (total * lengths[k]);
  return sign_ * (least - softness_ * std::log(total));
}

void Cones::addPointGradient(const double* point, const Scratch& scratch, double factor,
                             double* gradient) const {
  const double* tips = parameters_.data();
  for (int axis = 0; axis < dimension_; ++axis, tips += count_) {
    for (int k = 0; k < count_; ++k)
      gradient[axis] += factor * scratch.shares[k] * (point[axis] - tips[k]);
  }
}

void Cones::addParameterGradient(const double* point, const Scratch& scratch, double factor,
                                 double* __restrict gradient) const {
  const double* tips = parameters_.data();
  const double* shares = scratch.shares.data();
  for (int axis = 0; axis < dimension_; ++axis, tips += count_, gradient += count_) {
    const double own = point[axis];
    for (int k = 0; k < count_; ++k) gradient[k] += factor * shares[k] * (tips[k] - own);
  }
  for (int k = 0; k < count_; ++k) gradient[k] -= factor * shares[k] * scratch.lengths[k];
}

Slope Cones::smoothedSlope() const {
  const auto scratch = std::make_shared<Scratch>(*this);
  if (dimension_ > 3) {
    constexpr int kDraws = 16;
    std::vector<double> noise(size_t{kDraws} * dimension_);
    Draws(0, 0).fillNormal(noise);
    return [cones = *this, scratch, noise](const double* point, double* gradient) {
      std::vector<double> at(cones.dimension_);
      std::fill_n(gradient, at.size(), 0);
      for (size_t draw = 0; draw < size_t{2} * kDraws; ++draw) {
        for (size_t axis = 0; axis < at.size(); ++axis) {
          at[axis] = point[axis] + (draw % 2 == 0 ? 1 : -1) * noise[draw / 2 * at.size() + axis];
        }
        cones.value(at.data(), *scratch);
        cones.addPointGradient(at.data(), *scratch, 0.5 / kDraws, gradient);
      }
    };
  }
  // Near points share nodes, so the nodes' gradients are kept.
  const double spacing = dimension_ == 3 ? 0.8 : 0.4;
  const auto known = std::make_shared<PlaceMap<std::array<double, 3>>>();
  return [cones = *this, scratch, known, spacing](const double* point, double* gradient) {
    const int dimension = cones.dimension_;
    std::fill_n(gradient, dimension, 0);
    if (dot(point, point, dimension) > 1e26) {
      cones.value(point, *scratch);
      cones.addPointGradient(point, *scratch, 1, gradient);
      return;
    }
    if (known->size() > 1 << 20) known->clear();
    Place low{};
    Place high{};
    for (int axis = 0; axis < dimension; ++axis) {
      low[axis] = std::llround((point[axis] - 3.5) / spacing);
      high[axis] = std::llround((point[axis] + 3.5) / spacing);
    }
    double total = 0;
    forEachPlace(low, high, [&](const Place& place) {
      // The shift keeps nodes off the tips of a grid's cones.
      const std::array at = {spacing * (place[0] + 0.31), spacing * (place[1] + 0.17),
                             spacing * (place[2] + 0.23)};
      const double away = distanceBetween(at.data(), point, dimension);
      if (away > 4) return;
      const auto [entry, isNew] = known->try_emplace(place);
      if (isNew) {
        cones.value(at.data(), *scratch);
        cones.addPointGradient(at.data(), *scratch, 1, entry->second.data());
      }
      const double weight = normalDensity(away);
      for (int axis = 0; axis < dimension; ++axis) gradient[axis] += weight * entry->second[axis];
      total += weight;
    });
    for (int axis = 0; axis < dimension; ++axis) gradient[axis] /= total;
  };
}

}  // namespace barrow
