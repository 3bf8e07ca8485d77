#include "smooth/cones.h"

#include <algorithm>

#include "geometry/costs.h"
#include "sinkhorn/kernels.h"
#include "smooth/draws.h"
#include "smooth/lattice.h"

namespace barrow {

Cones::Cones(const Context& context, int dimension, std::span<const double> parameters, double sign,
             double softness)
    : context_(context),
      dimension_(dimension),
      count_(static_cast<int>(parameters.size() / (dimension + 1))),
      sign_(sign),
      softness_(softness) {
  const int padded = roundUp(count_, kPanel);
  Tips tips{panelsOf(context, parameters.data(), count_, dimension), Buffer<double>(padded),
            Buffer<double>(padded)};
  for (int tip = 0; tip < padded; ++tip) {
    tips.heights[tip] = tip < count_ ? parameters.last(count_)[tip] : 0;
    tips.presences[tip] = tip < count_ ? 0 : Arithmetic<double>::kAbsent;
  }
  tips_ = std::make_shared<const Tips>(std::move(tips));
}

Cones Cones::attaining(const Context& context, const SignedTransport& transport,
                       const SignedMeasure& points) {
  std::vector<double> parameters;
  for (const int sink : transport.sinks) {
    parameters.insert(parameters.end(), points.point(sink), points.point(sink + 1));
  }
  parameters.insert(parameters.end(), transport.potentials.begin(), transport.potentials.end());
  return {context, points.dimension, parameters, 1, 1e-6};
}

Cones::Reading::Reading(const Cones& cones, std::span<const double> points)
    : cones_(cones),
      count_(static_cast<int>(points.size() / cones.dimension_)),
      stride_(roundUp(cones.count_, kPanel)),
      points_(panelsOf(cones.context_, points.data(), count_, cones.dimension_)),
      lengths_(roundUp(count_, 4) * stride_),
      shares_(roundUp(count_, 4) * stride_) {
  const GeometryKernels<double>& geometry = geometryKernels<double>();
  const SinkhornKernels<double>& sinkhorn = sinkhornKernels<double>();
  const Tips& tips = *cones.tips_;
  for (int first = 0; first < count_; first += kPanel) {
    geometry.tile[kSquaredDifferences](
        points_.panel(first / kPanel), std::min(kPanel, count_ - first), tips.places.panel(0),
        panelsFor(cones.count_), cones.dimension_, &lengths_[first * stride_], stride_);
  }
  const int width = roundUp(cones.count_, kLineStep);
  std::fill_n(shares_.data(), roundUp(count_, 4) * stride_, 0);
  for (int point = 0; point < count_; ++point) {
    double* lengths = &lengths_[point * stride_];
    double* shares = &shares_[point * stride_];
    geometry.power(lengths, width, 1, 0.5, HUGE_VAL);
    const auto [peak, sum] = sinkhorn.exponentiate(
        {lengths, width, 0, tips.heights.data(), tips.presences.data(), 1 / cones.softness_},
        shares, shares);
    values_.push_back(-cones.sign_ * cones.softness_ * (peak + std::log(sum)));
    sinkhorn.weigh(lengths, width, 1, shares);
    const double factor = cones.sign_ / sum;
    for (int tip = 0; tip < width; ++tip) shares[tip] *= factor;
  }
}

void Cones::Reading::addMeanGradient(double* gradient) const {
  const int dimension = cones_.dimension_;
  std::vector<double> pulls(size_t{4} * dimension);
  for (int first = 0; first < count_; first += 4) {
    sinkhornKernels<double>().pull(points_.panel(first / kPanel) + first % kPanel,
                                   cones_.tips_->places.panel(0), panelsFor(cones_.count_),
                                   dimension, &shares_[first * stride_], stride_, pulls.data());
    for (int i = 0; i < std::min(4, count_ - first) * dimension; ++i)
      gradient[i % dimension] += pulls[i] / count_;
  }
}

void Cones::Reading::addParameterGradient(std::span<const double> factors, double* gradient) const {
  const int dimension = cones_.dimension_;
  double* ofHeights = gradient + static_cast<size_t>(cones_.count_) * dimension;
  const ptrdiff_t stride = roundUp(count_, kPanel);
  const Buffer<double> weights(4 * stride);
  std::fill_n(weights.data(), 4 * stride, 0);
  std::vector<double> pulls(size_t{4} * dimension);
  for (int first = 0; first < cones_.count_; first += 4) {
    const int tips = std::min(4, cones_.count_ - first);
    for (int point = 0; point < count_; ++point) {
      for (int k = 0; k < tips; ++k) {
        const ptrdiff_t at = point * stride_ + first + k;
        weights[k * stride + point] = factors[point] * shares_[at];
        ofHeights[first + k] -= weights[k * stride + point] * lengths_[at];
      }
    }
    sinkhornKernels<double>().pull(cones_.tips_->places.panel(first / kPanel) + first % kPanel,
                                   points_.panel(0), panelsFor(count_), dimension, weights.data(),
                                   stride, pulls.data());
    for (int i = 0; i < tips * dimension; ++i) gradient[first * dimension + i] += pulls[i];
  }
}

Slope Cones::smoothedSlope() const {
  if (dimension_ > 3) {
    constexpr int kPairs = 16;
    std::vector<double> noise(size_t{kPairs} * dimension_);
    Draws(0, 0).fillNormal(noise);
    return [cones = *this, noise](const double* point, double* gradient) {
      std::vector<double> places(2 * noise.size());
      for (size_t i = 0; i < noise.size(); ++i) {
        places[i] = point[i % cones.dimension_] + noise[i];
        places[noise.size() + i] = point[i % cones.dimension_] - noise[i];
      }
      std::fill_n(gradient, cones.dimension_, 0);
      Reading(cones, places).addMeanGradient(gradient);
    };
  }

  // Near points share nodes, so the nodes' gradients are kept.
  const double spacing = dimension_ == 3 ? 0.8 : 0.4;
  const auto known = std::make_shared<PlaceMap<std::array<double, 3>>>();
  return [cones = *this, known, spacing](const double* point, double* gradient) {
    const int dimension = cones.dimension_;
    std::fill_n(gradient, dimension, 0);
    if (dot(point, point, dimension) > 1e26) {
      Reading(cones, {point, point + dimension}).addMeanGradient(gradient);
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
      if (isNew)
        Reading(cones, std::span(at).first(dimension)).addMeanGradient(entry->second.data());
      const double weight = normalDensity(away);
      for (int axis = 0; axis < dimension; ++axis) gradient[axis] += weight * entry->second[axis];
      total += weight;
    });
    for (int axis = 0; axis < dimension; ++axis) gradient[axis] /= total;
  };
}

}  // namespace barrow
