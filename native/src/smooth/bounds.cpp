#include "smooth/bounds.h"

#include <map>

#include "line/sorting.h"
#include "smooth/flux.h"
#include "smooth/line_norm.h"
#include "smooth/witness.h"

namespace barrow {
namespace {

struct Moments {
  double mass = 0;
  std::vector<double> mean;
  double variance = 0;
};

Sides<Moments> momentsOf(const SignedMeasure& measure) {
  const int dimension = measure.dimension;
  Sides<Moments> parts = {Moments{0, std::vector<double>(dimension)},
                          Moments{0, std::vector<double>(dimension)}};
  const auto forEachPart = [&](const auto& visit) {
    for (int row = 0; row < measure.size; ++row) {
      visit(parts[measure.weights[row] > 0 ? 0 : 1], std::abs(measure.weights[row]),
            measure.point(row), 0.0);
    }
    for (const Gaussian& each : measure.mixture)
      visit(parts[1], each.weight, each.mean.data(), each.totalVariance());
  };
  forEachPart([&](Moments& part, double weight, const double* point, double /*variance*/) {
    part.mass += weight;
    for (int axis = 0; axis < dimension; ++axis) part.mean[axis] += weight * point[axis];
  });
  for (Moments& part : parts) {
    for (double& value : part.mean) value /= std::max(part.mass, 1e-300);
  }
  forEachPart([&](Moments& part, double weight, const double* point, double variance) {
    part.variance += weight / part.mass *
                     (variance + std::pow(distanceBetween(point, part.mean.data(), dimension), 2));
  });
  return parts;
}

// The unit vector from the negative part's mean to the positive part's, or zeros.
std::vector<double> shiftDirection(const Sides<Moments>& parts) {
  std::vector<double> direction = parts[0].mean;
  const double length =
      distanceBetween(direction.data(), parts[1].mean.data(), static_cast<int>(direction.size()));
  for (size_t axis = 0; axis < direction.size(); ++axis) {
    direction[axis] = length > 0 ? (direction[axis] - parts[1].mean[axis]) / length : 0;
  }
  return direction;
}

// Matches the positive and the negative points in the order of their keys.
std::vector<Move> coupleInOrder(const SignedMeasure& measure, std::vector<double> keys) {
  std::vector<int> order(keys.size());
  sortWithRows(keys, order);
  Sides<std::vector<int>> rows;
  for (const int row : order) rows[measure.weights[row] > 0 ? 0 : 1].push_back(row);
  std::vector<Move> moves;
  Sides<double> used = {0, 0};
  for (Sides<size_t> next = {0, 0}; next[0] < rows[0].size() && next[1] < rows[1].size();) {
    const Sides<int> ends = {rows[0][next[0]], rows[1][next[1]]};
    const Sides<double> left = {measure.weights[ends[0]] - used[0],
                                -measure.weights[ends[1]] - used[1]};
    moves.push_back({ends[0], ends[1], std::min(left[0], left[1])});
    for (int side = 0; side < 2; ++side) {
      const bool isSpent =
          left[side] - moves.back().mass <= 1e-13 * std::abs(measure.weights[ends[side]]);
      used[side] = isSpent ? 0 : used[side] + moves.back().mass;
      next[side] += isSpent;
    }
  }
  return moves;
}

double costOf(const SignedMeasure& measure, const std::vector<Move>& moves) {
  double cost = 0;
  for (const Move& move : moves) {
    cost += move.mass *
            distanceBetween(measure.point(move.from), measure.point(move.to), measure.dimension);
  }
  return cost;
}

// Moves of order 2 cross each other least, so their flow loses the most when it is smoothed. A
// large measure is dealt into parts that are solved apart.
std::vector<Move> smoothCoupling(const Context& context, const SignedMeasure& measure) {
  constexpr int kPointsPerPart = 4000;
  if (measure.size <= kPointsPerPart)
    return transportSigned(context, measure, measure.weights.data(), 2).moves;
  std::vector<double> keys(measure.size);
  for (int row = 0; row < measure.size; ++row) keys[row] = unitHash(row, 0);
  const std::vector<Move> dealt = coupleInOrder(measure, std::move(keys));
  std::vector<std::vector<Move>> parts(ceilDiv(measure.size, kPointsPerPart));
  context.parallelFor(std::ssize(parts), 1e7, [&](int64_t begin, int64_t end) {
    for (int64_t part = begin; part < end; ++part) {
      std::vector<int> rows;
      std::vector<double> weights;
      for (size_t i = part * dealt.size() / parts.size();
           i < (part + 1) * dealt.size() / parts.size(); ++i) {
        rows.insert(rows.end(), {dealt[i].from, dealt[i].to});
        weights.insert(weights.end(), {dealt[i].mass, -dealt[i].mass});
      }
      parts[part] = transportSigned(context, measure, rows, weights, 2).moves;
    }
  });
  std::vector<Move> moves;
  for (const auto& part : parts) moves.insert(moves.end(), part.begin(), part.end());
  return moves;
}

// Plans between jittered copies of the points are couplings too. In their mean each point's mass
// fans out, and part of that flux cancels.
std::vector<Move> blendedCoupling(const Context& context, const SignedMeasure& measure, int plans,
                                  uint64_t seed) {
  constexpr double kJitter = 0.7;
  const size_t coordinates = static_cast<size_t>(measure.size) * measure.dimension;
  SignedMeasure jittered(measure.dimension, measure.size);
  jittered.size = measure.size;
  std::map<std::pair<int, int>, double> masses;
  for (int plan = 0; plan < plans; ++plan) {
    Draws(seed, plan).fillNormal({jittered.point(0), coordinates});
    for (size_t i = 0; i < coordinates; ++i)
      jittered.points[i] = measure.points[i] + kJitter * jittered.points[i];
    for (const Move& move : transportSigned(context, jittered, measure.weights.data(), 2).moves) {
      masses[{move.from, move.to}] += move.mass / plans;
    }
  }
  std::vector<Move> moves;
  moves.reserve(masses.size());
  for (const auto& [ends, mass] : masses) moves.push_back({ends.first, ends.second, mass});
  return moves;
}

void raise(Bracket& bracket, double lower, const Slope& slope) {
  if (lower > bracket.lower) std::tie(bracket.lower, bracket.slope) = std::pair{lower, slope};
}

// Projecting lengthens no distance, and on the line the norm is exact.
void raiseByProjection(const Context& context, const SignedMeasure& measure,
                       const std::vector<double>& direction, Bracket& bracket) {
  const SignedMeasure line = measure.projected(direction);
  Slope along;
  const double norm =
      LineNorm(context, line).norm(context, line.weights.data(), line.mixtureWeight(), &along);
  raise(bracket, norm * (1 - kLineTolerance),
        [direction, along](const double* point, double* gradient) {
          const double place = dot(point, direction.data(), static_cast<int>(direction.size()));
          double slope = 0;
          along(&place, &slope);
          for (size_t axis = 0; axis < direction.size(); ++axis)
            gradient[axis] = slope * direction[axis];
        });
}

}  // namespace

Bracket quickBounds(const SignedMeasure& measure) {
  const Sides<Moments> parts = momentsOf(measure);
  const double mass = (parts[0].mass + parts[1].mass) / 2;
  const double shift =
      mass * distanceBetween(parts[0].mean.data(), parts[1].mean.data(), measure.dimension);
  // A smoothed 1-Lipschitz function has second derivatives of at most √(2/π).
  const double variance = parts[0].variance + parts[1].variance;
  Bracket bracket{.lower = shift,
                  .upper = shift + mass * std::min(0.4 * variance, std::sqrt(variance))};
  bracket.shiftDirection = shiftDirection(parts);
  bracket.slope = [direction = bracket.shiftDirection](const double* /*point*/, double* gradient) {
    std::copy(direction.begin(), direction.end(), gradient);
  };
  if (measure.mixture.empty()) {
    // Along a direction without ties, a translate's points come in the same order.
    std::vector<double> direction(measure.dimension);
    for (int axis = 0; axis < measure.dimension; ++axis) direction[axis] = unitHash(axis, 1) + 0.5;
    std::vector<double> keys(measure.size);
    for (int row = 0; row < measure.size; ++row)
      keys[row] = dot(measure.point(row), direction.data(), measure.dimension);
    bracket.upper =
        std::min(bracket.upper, costOf(measure, coupleInOrder(measure, std::move(keys))));
  }
  bracket.lower = std::min(bracket.lower, bracket.upper);
  return bracket;
}

void narrowBounds(const Context& context, const SignedMeasure& measure, double tolerance,
                  uint64_t seed, Bracket& bracket) {
  const auto lowerTo = [&](double upper) { bracket.upper = std::min(bracket.upper, upper); };
  raiseByProjection(context, measure, bracket.shiftDirection, bracket);
  std::vector<Move> moves;
  if (measure.mixture.empty() && measure.size <= kMostTransported) {
    // The unsmoothed solution is all but exact when σ is small beside the moves.
    const SignedTransport plain = transportSigned(context, measure, measure.weights.data(), 1);
    const Cones witness = Cones::attaining(context, plain, measure);
    const Slope slope = witness.smoothedSlope();
    lowerTo(plain.cost);
    raise(bracket, plain.cost - 2 * std::sqrt(measure.dimension), slope);
    if (isWithin(bracket, tolerance)) return;
    const PairDraws pairs(measure, plain.moves);
    if (plain.cost > 1)
      raise(bracket, witnessBound(context, pairs, witness, scramble(seed) + 1), slope);
  }
  context.reportProgress(0.2);
  if (measure.mixture.empty()) {
    moves = smoothCoupling(context, measure);
    lowerTo(straightFluxBound(context, measure, moves, 8e6, scramble(seed) + 2));
  } else {
    lowerTo(mixtureFluxBound(context, measure, scramble(seed) + 5));
  }
  context.reportProgress(0.5);
  if (!isWithin(bracket, tolerance)) {
    const PairDraws pairs(measure, moves);
    const Cones witness = fitWitness(context, pairs, scramble(seed) + 3);
    raise(bracket, witnessBound(context, pairs, witness, scramble(seed) + 4),
          witness.smoothedSlope());
  }
  context.reportProgress(0.8);
  const int plans = std::min(24, 20000 / measure.size);
  if (measure.mixture.empty() && plans > 1 && !isWithin(bracket, tolerance)) {
    moves = blendedCoupling(context, measure, plans, scramble(seed) + 6);
    lowerTo(straightFluxBound(context, measure, moves, 3e7, scramble(seed) + 7));
  }
  bracket.lower = std::min(bracket.lower, bracket.upper);
}

}  // namespace barrow
