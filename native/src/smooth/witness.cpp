#include "smooth/witness.h"

#include "runtime/probes.h"

namespace barrow {
namespace {

// A pair for each share: both its ends, and their weights of opposite signs.
struct DrawnPairs {
  std::vector<double> ends;
  std::vector<double> weights;

  DrawnPairs(const PairDraws& pairs, Draws& draws, std::span<const double> shares)
      : ends(2 * shares.size() * pairs.dimension()) {
    const size_t size = size_t{2} * pairs.dimension();
    for (size_t i = 0; i < shares.size(); ++i) {
      const double weight = pairs.draw(draws, shares[i], {&ends[i * size], size});
      weights.insert(weights.end(), {weight, -weight});
    }
  }
};

// Adam's stochastic ascent on the cones' tips and heights.
class Fit {
  static constexpr int kParts = 4;

 public:
  // The tips start near the middle of the data, where together they act as one cone.
  Fit(const Context& context, const PairDraws& pairs, int tips, double sign, uint64_t seed)
      : context_(context),
        pairs_(pairs),
        sign_(sign),
        seed_(seed),
        parameters_((pairs.dimension() + size_t{1}) * tips),
        mean_(parameters_.size()),
        square_(parameters_.size()) {
    const size_t dimension = pairs.dimension();
    std::vector<double> ends(2 * dimension * tips);
    Draws draws(seed, 0);
    for (int tip = 0; tip < tips; ++tip) {
      pairs.draw(draws, draws.uniform(), {&ends[2 * dimension * tip], 2 * dimension});
    }
    std::vector<double> centre(dimension);
    for (size_t axis = 0; axis < dimension; ++axis) {
      const auto at = [&](int tip) {
        return ends[(2 * tip + (sign > 0 ? 1 : 0)) * dimension + axis];
      };
      centre[axis] = medianOfFew(at);
      for (int tip = 0; tip < tips; ++tip)
        parameters_[tip * dimension + axis] = (centre[axis] + at(tip)) / 2;
    }
    spread_ =
        medianOfFew([&](int tip) {
          return distanceBetween(&ends[2 * tip * dimension], centre.data(), pairs.dimension());
        }) /
        std::sqrt(dimension);
  }

  // Returns the mean objective over the last half of the steps.
  double climb(int steps, double firstRate, double lastRate) {
    double total = 0;
    for (int step = 0; step < steps; ++step) {
      context_.checkCancelled();
      const double objective =
          takeStep(spread_ * (firstRate + (lastRate - firstRate) * step / steps));
      total += 2 * step >= steps ? objective : 0;
    }
    return 2 * total / steps;
  }

  Cones cones() const { return {context_, pairs_.dimension(), parameters_, sign_, 0.1}; }

 private:
  double takeStep(double rate) {
    const Cones now = cones();
    std::array<std::vector<double>, kParts> gradients;
    std::array<double, kParts> objectives{};
    ++steps_;
    const double nanosEach = kDrawsAtOnce * now.count() * (8 + 0.5 * pairs_.dimension());
    context_.parallelFor(kParts, nanosEach, [&](int64_t begin, int64_t end) {
      for (int64_t part = begin; part < end; ++part) {
        Draws draws(seed_, steps_ * kParts + part);
        std::array<double, kDrawsAtOnce> shares{};
        for (double& share : shares) share = draws.uniform();
        const DrawnPairs drawn(pairs_, draws, shares);
        const Cones::Reading reading(now, drawn.ends);
        for (int i = 0; i < 2 * kDrawsAtOnce; ++i)
          objectives[part] += drawn.weights[i] * reading.value(i);
        gradients[part].resize(parameters_.size());
        reading.addParameterGradient(drawn.weights, gradients[part].data());
      }
    });
    const double meanShare = std::max(0.1, 1.0 / steps_);
    const double squareShare = std::max(0.01, 1.0 / steps_);
    for (size_t i = 0; i < parameters_.size(); ++i) {
      double slope = 0;
      for (const auto& part : gradients) slope += part[i];
      mean_[i] += meanShare * (slope - mean_[i]);
      square_[i] += squareShare * (slope * slope - square_[i]);
      parameters_[i] += rate * mean_[i] / std::sqrt(square_[i] + 1e-300);
    }
    return std::accumulate(objectives.begin(), objectives.end(), 0.0) / (kParts * kDrawsAtOnce);
  }

  const Context& context_;
  const PairDraws& pairs_;
  double sign_;
  uint64_t seed_;
  std::vector<double> parameters_;
  double spread_ = 1;
  int64_t steps_ = 0;
  std::vector<double> mean_;
  std::vector<double> square_;
};

}  // namespace

PairDraws::PairDraws(const SignedMeasure& measure, const std::vector<Move>& moves)
    : measure_(measure), moves_(moves) {
  for (const Gaussian& each : measure.mixture) components_.add(each.weight);
  for (int row = 0; !measure.mixture.empty() && row < measure.size; ++row)
    picker_.add(measure.weights[row]);
  // Drawing moves by their cost keeps every term within the total cost, however far a point lies.
  for (const Move& move : moves) {
    picker_.add(move.mass * distanceBetween(measure.point(move.from), measure.point(move.to),
                                            measure.dimension));
  }
}

double PairDraws::draw(Draws& draws, double share, std::span<double> ends) const {
  const int dimension = measure_.dimension;
  const size_t picked = picker_.at(share);
  const double* from =
      measure_.point(moves_.empty() ? static_cast<int>(picked) : moves_[picked].from);
  const std::span<double> first = ends.first(dimension);
  const std::span<double> second = ends.subspan(dimension);
  if (moves_.empty()) {
    draws.fillNormal(first);
    std::fill(second.begin(), second.end(), 0);
    measure_.mixture[components_.at(draws.uniform())].addDraw(first.data(), second.data());
  } else {
    std::copy_n(measure_.point(moves_[picked].to), dimension, second.begin());
  }
  const double length = distanceBetween(from, second.data(), dimension);
  draws.fillNormal(first);
  for (int axis = 0; axis < dimension; ++axis) {
    second[axis] += first[axis];
    first[axis] += from[axis];
  }
  return moves_.empty() ? 1 : length > 0 ? picker_.total() / length : 0;
}

// Cones that open upwards suit a first sample that is the wider one, so both signs get a trial.
Cones fitWitness(const Context& context, const PairDraws& pairs, uint64_t seed) {
  const int tips = std::clamp(4096 / pairs.dimension(), 16, 128);
  Fit upwards(context, pairs, tips, 1, seed);
  Fit downwards(context, pairs, tips, -1, seed);
  Fit& better = upwards.climb(60, 0.1, 0.1) >= downwards.climb(60, 0.1, 0.1) ? upwards : downwards;
  better.climb(800, 0.1, 0);
  return better.cones();
}

double witnessBound(const Context& context, const PairDraws& pairs, const Cones& witness,
                    uint64_t seed) {
  const double nanosEach = witness.count() * (6 + 0.2 * pairs.dimension()) + 8 * pairs.dimension();
  const auto count = static_cast<int>(std::clamp(2.4e8 / nanosEach, 2048.0, 262144.0));
  const Estimate estimate =
      estimateMean(context, seed, count, nanosEach, [&](Draws& draws, std::span<double> terms) {
        const DrawnPairs drawn(pairs, draws, terms);
        const Cones::Reading reading(witness, drawn.ends);
        for (int i = 0; i < kDrawsAtOnce; ++i) {
          const double first = reading.value(2 * i);
          const double second = reading.value(2 * i + 1);
          // Rounding in large values must not pass for a difference.
          terms[i] = drawn.weights[2 * i] *
                     (first - second - 1e-15 * (std::abs(first) + std::abs(second)));
        }
      });
  return estimate.mean - estimate.margin - 2 * std::abs(estimate.mean) / count;
}

}  // namespace barrow
