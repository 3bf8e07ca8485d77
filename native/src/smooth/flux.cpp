#include "smooth/flux.h"

#include "smooth/draws.h"

namespace barrow {
namespace {

// Each draw visits every point, so large problems get fewer.
int drawsFor(double visits, size_t points) {
  return static_cast<int>(std::clamp(visits / static_cast<double>(points), 512.0, 16384.0));
}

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

// Places are drawn in proportion to the flux without cancellation, so each term is the share of it
// that survives there, between 0 and 1.
double straightFluxBound(const Context& context, const SignedMeasure& measure,
                         const std::vector<Move>& moves, double visits, uint64_t seed) {
  const int dimension = measure.dimension;
  Picker picker;
  std::vector<double> lengths;
  std::vector<double> directions;
  for (const Move& move : moves) {
    lengths.push_back(std::max(
        1e-150, distanceBetween(measure.point(move.from), measure.point(move.to), dimension)));
    picker.add(move.mass * lengths.back());
    for (int k = 0; k < dimension; ++k) {
      directions.push_back((measure.point(move.to)[k] - measure.point(move.from)[k]) /
                           lengths.back());
    }
  }
  const auto term = [&](Draws& draws, double share) {
    const size_t drawn = picker.at(share);
    std::vector<double> offset(dimension);
    std::vector<double> flux(dimension);
    draws.fillNormal(offset);
    const double base = dot(offset.data(), offset.data(), dimension);
    const double travelled = draws.uniform() * lengths[drawn];
    for (int k = 0; k < dimension; ++k) offset[k] += travelled * directions[drawn * dimension + k];
    const double* origin = measure.point(moves[drawn].from);
    double gross = 0;
    for (size_t i = 0; i < moves.size(); ++i) {
      const double* from = measure.point(moves[i].from);
      const double* direction = &directions[i * dimension];
      double squares = 0;
      double along = 0;
      for (int k = 0; k < dimension; ++k) {
        const double gap = (origin[k] - from[k]) + offset[k];
        squares += gap * gap;
        along += gap * direction[k];
      }
      const double exponent = (base - (squares - along * along)) / 2;
      if (exponent < -40) continue;
      const double middle = -std::abs(along - lengths[i] / 2);
      const double covered = lengths[i] < 1e-4 ? lengths[i] * normalDensity(middle)
                                               : normalCdf(middle + lengths[i] / 2) -
                                                     normalCdf(middle - lengths[i] / 2);
      const double size = moves[i].mass * std::exp(std::min(exponent, 300.0)) * covered;
      for (int k = 0; k < dimension; ++k) flux[k] += size * direction[k];
      gross += size;
    }
    for (double& part : flux) part /= gross;
    return gross > 0 ? std::sqrt(dot(flux.data(), flux.data(), dimension)) : 1;
  };
  const int count = drawsFor(visits, moves.size());
  const Estimate surviving =
      estimateMean(context, seed, count, (40.0 + dimension) * static_cast<double>(moves.size()),
                   [&] { return term; });
  // The last part allows for a region so small that no draw met it.
  return picker.total() *
         std::min(1.0, surviving.mean + surviving.margin + (1 - surviving.mean) / count);
}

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
    const Estimate speed =
        estimateMean(context, seed + c, drawsFor(2e6, count),
                     (10.0 + measure.dimension) * static_cast<double>(count), [&] {
                       return [&](Draws& draws, double share) {
                         return turningSpeed(gaussian, members[c], draws, share);
                       };
                     });
    bound += mass * (speed.mean + speed.margin);
  }
  return bound;
}

}  // namespace barrow
