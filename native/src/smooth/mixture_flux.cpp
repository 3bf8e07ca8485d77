// The bound of flux.h from points to a mixture.
#include "smooth/draws.h"
#include "smooth/flux.h"

namespace barrow {
namespace {

// The points that a Gaussian takes, along its axes and from its mean.
struct Members {
  std::vector<double> points;
  std::vector<double> logWeights;
  Picker picker;
};

// Turning a point by an angle towards a fresh draw of the Gaussian leaves that Gaussian as it is.
// The term is the speed of the smoothed flow at a place that it reaches at a random angle.
double turningSpeed(const Gaussian& gaussian, const Members& members, Draws& draws, double share) {
  const size_t dimension = gaussian.mean.size();
  const double angle = share * std::numbers::pi / 2;
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  std::vector<double> at(dimension);
  std::vector<double> precisions(dimension);
  draws.fillNormal(at);
  const double* source = &members.points[members.picker.at(draws.uniform()) * dimension];
  for (size_t k = 0; k < dimension; ++k) {
    precisions[k] = 1 / (1 + sine * sine * gaussian.variances[k]);
    at[k] = cosine * source[k] + at[k] / std::sqrt(precisions[k]);
  }
  std::vector<double> exponents = members.logWeights;
  for (size_t i = 0; i < exponents.size(); ++i) {
    for (size_t k = 0; k < dimension; ++k) {
      const double gap = at[k] - cosine * members.points[i * dimension + k];
      exponents[i] -= gap * gap * precisions[k] / 2;
    }
  }
  const double peak = *std::max_element(exponents.begin(), exponents.end());
  std::vector<double> origin(dimension);
  double total = 0;
  for (size_t i = 0; i < exponents.size(); ++i) {
    const double weight = std::exp(exponents[i] - peak);
    for (size_t k = 0; k < dimension; ++k) origin[k] += weight * members.points[i * dimension + k];
    total += weight;
  }
  double squares = 0;
  for (size_t k = 0; k < dimension; ++k) {
    const double from = origin[k] / total;
    squares += std::pow(
        cosine * gaussian.variances[k] * precisions[k] * (at[k] - cosine * from) - from, 2);
  }
  return std::numbers::pi / 2 * sine * std::sqrt(squares);
}

// Each point is shared among the Gaussians by how likely each is to have made it.
std::vector<Members> membersOf(const SignedMeasure& measure) {
  std::vector<Members> members(measure.mixture.size());
  std::vector<double> shares(members.size());
  for (int row = 0; row < measure.size; ++row) {
    for (size_t c = 0; c < shares.size(); ++c) {
      shares[c] =
          std::log(measure.mixture[c].weight) + measure.mixture[c].logDensity(measure.point(row));
    }
    const double peak = *std::max_element(shares.begin(), shares.end());
    double total = 0;
    for (double& share : shares) total += share = share > peak - 20 ? std::exp(share - peak) : 0;
    for (size_t c = 0; c < shares.size(); ++c) {
      const double weight = measure.weights[row] * shares[c] / total;
      if (weight == 0) continue;
      std::vector<double>& points = members[c].points;
      points.resize(points.size() + measure.dimension);
      measure.mixture[c].align(measure.point(row), &points[points.size() - measure.dimension]);
      members[c].logWeights.push_back(std::log(weight));
      members[c].picker.add(weight);
    }
  }
  return members;
}

}  // namespace

double mixtureFluxBound(const Context& context, const SignedMeasure& measure, uint64_t seed) {
  const std::vector<Members> members = membersOf(measure);
  const Gaussian& hub =
      *std::max_element(measure.mixture.begin(), measure.mixture.end(),
                        [](const auto& a, const auto& b) { return a.weight < b.weight; });
  double bound = 0;
  for (size_t c = 0; c < members.size(); ++c) {
    const Gaussian& gaussian = measure.mixture[c];
    const double mass = members[c].picker.total();
    // What a Gaussian gets too much or too little of goes by way of the heaviest.
    if (&gaussian != &hub) {
      bound += std::abs(mass - gaussian.weight) *
               std::hypot(distanceBetween(gaussian.mean.data(), hub.mean.data(), measure.dimension),
                          std::sqrt(gaussian.totalVariance() + hub.totalVariance()));
    }
    if (mass == 0) continue;
    const size_t count = members[c].logWeights.size();
    const Estimate speed = estimateMean(context, seed + c, drawsFor(2e6, count),
                                        (10.0 + measure.dimension) * static_cast<double>(count),
                                        [&](Draws& draws, std::span<double> terms) {
                                          for (double& term : terms) {
                                            context.checkCancelled();
                                            term = turningSpeed(gaussian, members[c], draws, term);
                                          }
                                        });
    bound += mass * (speed.mean + speed.margin);
  }
  return bound;
}

}  // namespace barrow
